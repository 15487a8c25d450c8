// `keys` and `explain`, as a terminal shows them.

import { clip, count, say, visible } from '../findings/text.js'
import type { Explanation } from '../review/explanation.js'
import type { KeyFacts } from '../review/key-facts.js'
import { highest, sum } from '../values.js'
import { changeDetails, gridLines, indent, type Paint } from './terminal.js'
import { legendOf } from './wording.js'

const LONGEST_DESCRIPTION = 200

/** A line a key, so that `grep` and `sort` can take it from here. */
export function keyListText(keys: KeyFacts[], paint: Paint): string {
  const rows = [
    ['Key', 'Runner', 'Jobs', 'Image', 'Launch files'],
    ...keys.map(({ key, runner, jobs, image, 'launch-files': [first = '', ...more] }) =>
      [key, runner, String(jobs), image, first + (more.length > 0 ? ` and ${more.length} more` : '')].map(visible),
    ),
  ]
  const widths = [0, 1, 2, 3].map((column) => highest(rows.map((cells) => cells[column]?.length ?? 0)))
  const [header = '', ...lines] = rows.map((cells) =>
    cells
      .map((text, column) => text[column === 2 ? 'padStart' : 'padEnd'](widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  )
  const total = `${count(keys.length, 'key')}, ${count(sum(keys.map(({ jobs }) => jobs)), 'job')}.`
  return [paint('dim', header), ...lines, paint('dim', total)].join('\n')
}

export function explanationText({ key, facts, review, grids, entries, why }: Explanation, paint: Paint): string {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', paint('bold', title), ...lines.map(indent)] : []
  const about = facts && [
    `${visible(facts.file)}:${facts.line}`,
    say`${facts.model} on ${facts.runner}, with ${facts.image}`,
    `A whole sweep is ${count(facts.jobs - facts.evals, 'benchmark')} and ${count(facts.evals, 'eval')}.`,
  ]
  const entryLines = entries.flatMap(({ file, line, description, link }) => [
    `${visible(file)}:${line}  ${paint('dim', visible(link))}`,
    ...description.map((text) => indent(`> ${visible(clip(text.trim(), LONGEST_DESCRIPTION))}`)),
  ])
  const points = grids.flatMap((grid) => [...gridLines(grid, paint), ''])
  return [
    paint('bold', say`${key}`),
    ...(about ?? []).map(indent),
    '',
    why,
    ...section('What changed', review ? changeDetails(review) : []),
    ...section('Points', points.length > 0 ? [...points, paint('dim', legendOf(false))] : []),
    ...section('Launch files', facts?.['launch-files'].map(visible) ?? []),
    ...section('Launchers', facts?.launchers.map(visible) ?? []),
    ...section('Last entries', entryLines.length > 0 ? entryLines : ['No entry names it.']),
  ].join('\n')
}

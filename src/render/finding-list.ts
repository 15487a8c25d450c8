// Findings as Markdown: a few items in the open, and all of them folded.

import type { Finding } from '../findings/finding.js'
import { isError, sentence } from '../findings/finding.js'
import { count, digits, listed, say } from '../findings/text.js'
import { distinct, groupBy } from '../values.js'
import { firstThatFits, folded, paragraphs, sizeOf } from './markdown.js'

const MOST_OPEN = 5
/** The open items end once they are this long, so that the comment's open part fits a screen. */
const OPEN_SIZE = 1200

function findingLine(one: Finding): string {
  const place = one.file ? say`${`${one.file}:${one.line}`}, ` : ''
  return `- ${isError(one) ? '❌' : '⚠️'} ${sentence(one)} <sub>${place}${one.rule}</sub>`
}

/** Groups the findings that are the same mistake in different places. */
export function alikeFindings(findings: Finding[]): [Finding, ...Finding[]][] {
  return [...groupBy(findings, ({ rule, level, group }) => JSON.stringify([rule, level, group])).values()]
}

export function likewise([first, ...others]: [Finding, ...Finding[]], most = 3): string {
  const placeOf = ({ key, file, line }: Finding): string =>
    (key !== first.key && key) || (file ? `${file}:${line}` : 'this run')
  const places = distinct(others.map(placeOf)).map((place, index) => (index < most ? say`${place}` : ''))
  return others.length > 0 ? `${digits(others.length)} more like it, for ${listed(places, most)}.` : ''
}

const itemOf = (alike: [Finding, ...Finding[]], most?: number): string =>
  findingLine(alike[0]) + (alike.length > 1 ? `\n  - ${likewise(alike, most)}` : '')

function totalsOf(findings: Finding[]): string {
  const errors = findings.filter(isError).length
  const totals = [
    errors > 0 && count(errors, 'error'),
    findings.length > errors && count(findings.length - errors, 'warning'),
  ]
  return listed(totals.filter((total) => total !== false)) || 'No warnings'
}

export function findingList(findings: Finding[], room: number, restIn: string): string {
  const groups = alikeFindings(findings)
  const open: string[] = []
  for (const alike of groups.slice(0, MOST_OPEN)) if (sizeOf(open.join('')) < OPEN_SIZE) open.push(itemOf(alike))
  const top = paragraphs(`**${totalsOf(findings)}**`, open.join('\n'))
  if (open.length === findings.length) return top
  const byRule = [...groupBy(findings, ({ rule }) => rule).values()]
  const shortened = (lines: string[]): string =>
    paragraphs(lines.join('\n'), `These are shortened to fit. They are in full in ${restIn}.`)
  const all = firstThatFits(room - sizeOf(top), [
    () => findings.map(findingLine).join('\n'),
    ...[Infinity, 100, 5].map((most) => () => shortened(byRule.map((same) => itemOf(same, most)))),
    () => shortened(byRule.map((same) => `- ${same[0].rule}: ${count(same.length, 'finding')}`)),
  ])
  const hidden = groups.slice(open.length).flat().length
  return paragraphs(
    top,
    folded(`${hidden > 0 ? `${digits(hidden)} more, in the list of all` : 'All'} ${digits(findings.length)}`, all),
  )
}

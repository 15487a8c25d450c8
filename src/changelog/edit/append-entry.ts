// Adds entries to a changelog's text, and leaves every old character as it is.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { sourceOf } from '../../project/source.js'
import { canonicalJson, unicodeEscape } from '../../values.js'
import { parts } from '../../yaml/parts.js'
import { plainValue } from '../../yaml/scalars.js'
import { meaningOf } from '../entry-pairs.js'

export interface NewEntry {
  'config-keys': string[]
  description: string[]
  'pr-link': string
  'scenario-type'?: string[]
  'append-only'?: true
}

/** PyYAML takes some characters for line breaks, and refuses others, that JSON leaves as they are. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff]/g, unicodeEscape)

export const scalar = (text: string): string =>
  /^[A-Za-z][\w./:-]*\w$/.test(text) && plainValue(text) === text ? text : quoted(text)

const blockLines = (entry: NewEntry): string[] => [
  '- config-keys:',
  ...entry['config-keys'].map((key) => `    - ${scalar(key)}`),
  ...(entry['scenario-type'] ? ['  scenario-type:', ...entry['scenario-type'].map((type) => `    - ${type}`)] : []),
  '  description:',
  ...entry.description.map((line) => `    - ${quoted(line)}`),
  `  pr-link: ${scalar(entry['pr-link'])}`,
  ...(entry['append-only'] ? ['  append-only: true'] : []),
]

/** The ways that blocks of lines could go in: after the last line, before a closing `...`, or in place of `[]`. */
function* placements(text: string, blocks: string[][]): Generator<string> {
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
  const margin = /^\ufeff?( *)-(?:\s|$)/m.exec(text)?.[1]
  const written = blocks
    .map((lines) => lines.map((line) => (line && (margin ?? '') + line) + lineEnd).join(''))
    .join(lineEnd)
  const placed = (before: string, after = ''): string => {
    const ending = /(?:^\ufeff?|[\r\n])$/.test(before) ? '' : lineEnd
    const gap = margin === undefined || before.endsWith(lineEnd + lineEnd) ? '' : lineEnd
    return before + ending + gap + written + after
  }
  yield placed(text)
  const end = text.search(/^\.\.\.(?:\s|$)/m)
  if (end >= 0) yield placed(text.slice(0, end), text.slice(end))
  yield placed(text.replace(/^\[ *\] *(?:\r\n|\r|\n)?/m, ''))
}

type Meaning = ReturnType<typeof meaningOf>

/** The first of some texts that reads as the old entries and then these. */
function firstSound(file: string, old: string, texts: Iterable<string>, meanings: Meaning[]): string | undefined {
  const oldCount = parts(sourceOf(file, old), 'entries').length
  for (const text of texts) {
    try {
      const entries = parts(sourceOf(file, text), 'entries')
      if (
        entries.length >= oldCount &&
        canonicalJson(entries.slice(oldCount).map(meaningOf)) === canonicalJson(meanings)
      )
        return text
    } catch {
      // That is not how this file is laid out.
    }
  }
  return undefined
}

export const appendBlocks = (file: string, text: string, blocks: string[][], meanings: Meaning[]): string | undefined =>
  firstSound(file, text, placements(text, blocks), meanings)

export function appendEntry(file: string, text: string, entry: NewEntry): string {
  const meanings = parts(sourceOf(file, quoted([entry])), 'entries').map(meaningOf)
  const bracket = text.lastIndexOf(']')
  const inBrackets = ['', ', '].map((comma) => text.slice(0, bracket) + comma + quoted(entry) + text.slice(bracket))
  return (
    firstSound(file, text, [...placements(text, [blockLines(entry)]), ...inBrackets], meanings) ??
    refuse(
      'yaml-syntax',
      { file, line: 1 },
      'No entry can be added to this file as it is laid out.',
      say`Add one by hand for ${entry['config-keys']}.`,
    )
  )
}

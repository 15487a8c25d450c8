// Adds an entry to a changelog's text, and leaves every old character as it is.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { canonicalJson, unicodeEscape } from '../values.js'
import { parts } from '../yaml/parts.js'
import { plainValue } from '../yaml/scalars.js'
import { plainLines } from './source.js'

export interface NewEntry {
  'config-keys': string[]
  description: string[]
  'pr-link': string
  'scenario-type'?: string[]
}

/** PyYAML takes some characters for line breaks, and refuses others, that JSON leaves as they are. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff]/g, unicodeEscape)

const scalar = (text: string): string =>
  /^[A-Za-z][\w./:-]*\w$/.test(text) && plainValue(text) === text ? text : quoted(text)

const blockLines = (entry: NewEntry): string[] => [
  '- config-keys:',
  ...entry['config-keys'].map((key) => `    - ${scalar(key)}`),
  ...(entry['scenario-type'] ? ['  scenario-type:', ...entry['scenario-type'].map((type) => `    - ${type}`)] : []),
  '  description:',
  ...entry.description.map((line) => `    - ${quoted(line)}`),
  `  pr-link: ${scalar(entry['pr-link'])}`,
]

/** The ways that the entry could go in: after the last line, before a closing `...`, or inside a closing `]`. */
function* placements(text: string, entry: NewEntry): Generator<string> {
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
  const margin = /^\ufeff?( *)-(?:\s|$)/m.exec(text)?.[1]
  const block = blockLines(entry).map((line) => (margin ?? '') + line + lineEnd)
  for (const offset of [text.length, text.search(/^\.\.\.(?:\s|$)/m)].filter((at) => at >= 0)) {
    const before = text.slice(0, offset)
    const ending = /(?:^\ufeff?|[\r\n])$/.test(before) ? '' : lineEnd
    const gap = margin === undefined || before.endsWith(lineEnd + lineEnd) ? '' : lineEnd
    yield before + ending + gap + block.join('') + text.slice(offset)
  }
  const bracket = text.lastIndexOf(']')
  for (const comma of bracket < 0 ? [] : ['', ', '])
    yield text.slice(0, bracket) + comma + quoted(entry) + text.slice(bracket)
}

export function appendEntry(file: string, text: string, entry: NewEntry): string {
  const entriesIn = (written: string) =>
    parts({ file, text: plainLines(written.replace(/^\ufeff/, '')), line: 1 }, 'entries')
  const oldCount = entriesIn(text).length
  for (const placed of placements(text, entry)) {
    try {
      const entries = entriesIn(placed)
      if (entries.length === oldCount + 1 && canonicalJson(entries.at(-1)?.read().value) === canonicalJson(entry))
        return placed
    } catch {
      // That is not how this file is laid out.
    }
  }
  refuse(
    'yaml-syntax',
    { file, line: 1 },
    'No entry can be added to this file as it is laid out.',
    say`Add one by hand for ${entry['config-keys']}.`,
  )
}

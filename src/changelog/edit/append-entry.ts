// Adds entries to the end of a changelog's text, and leaves every old character as it is.
// A YAML file can end in several ways, so each way to append is tried, and the result is read back to check it.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { createSource } from '../../project/source.js'
import { canonicalJson, unicodeEscape } from '../../values.js'
import { type Part, splitIntoParts } from '../../yaml/parts.js'
import { parsePlainScalar } from '../../yaml/scalars.js'
import { type CanonicalEntry, canonicalEntry } from '../canonical-entry.js'

/** The fields of an entry that is about to be written. */
export interface NewEntry {
  'config-keys': string[]
  description: string[]
  'pr-link': string
  'scenario-type'?: string[]
  'append-only'?: true
}

/** Characters that JSON leaves as they are, but that PyYAML refuses or takes for line breaks. */
const UNSAFE_FOR_PYYAML = /[\u007f-\u009f\u2028\u2029\ufeff]/g
/** Text that needs no quotes in YAML, such as `dsr1-fp8-h200` or a URL. */
const PLAIN_TEXT = /^[A-Za-z][\w./:-]*\w$/
/** The first line that starts with a list's dash. Captures its indentation. */
const FIRST_DASH = /^\ufeff?( *)-(?:\s|$)/m
/** Matches a text that is empty, apart from a byte order mark, or ends with a line end. */
const ENDS_AT_LINE_START = /(?:^\ufeff?|[\r\n])$/
/** The line `...`, which ends a YAML document. */
const DOCUMENT_END = /^\.\.\.(?:\s|$)/m
/** The line `[]`, with its line end. */
const EMPTY_LIST = /^\[ *\] *(?:\r\n|\r|\n)?/m

/** JSON is YAML too. */
export const formatAsJson = (value: unknown): string => JSON.stringify(value).replace(UNSAFE_FOR_PYYAML, unicodeEscape)

export const splitEntries = (file: string, text: string): Part[] => splitIntoParts(createSource(file, text), 'entries')

/** A text as a YAML value. It is quoted if it has special characters, or would be read as another type, as `true` is. */
export function formatYamlText(text: string): string {
  return PLAIN_TEXT.test(text) && parsePlainScalar(text) === text ? text : formatAsJson(text)
}

function formatEntryLines(entry: NewEntry): string[] {
  const lines = ['- config-keys:']
  for (const key of entry['config-keys']) lines.push(`    - ${formatYamlText(key)}`)
  if (entry['scenario-type']) {
    lines.push('  scenario-type:')
    for (const type of entry['scenario-type']) lines.push(`    - ${type}`)
  }
  lines.push('  description:')
  for (const line of entry.description) lines.push(`    - ${formatAsJson(line)}`)
  lines.push(`  pr-link: ${formatYamlText(entry['pr-link'])}`)
  if (entry['append-only']) lines.push('  append-only: true')
  return lines
}

/**
 * The text with blocks of lines added, in each way that might be right: after the last line, before a closing `...`,
 * or in place of `[]`. The blocks get the file's indentation and line ends, and a blank line between them.
 */
function* proposeTexts(text: string, blocks: string[][]): Generator<string> {
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
  const firstDash = FIRST_DASH.exec(text)
  const indent = firstDash?.[1] ?? ''
  const formatLine = (line: string): string => (line === '' ? lineEnd : indent + line + lineEnd)
  const addition = blocks.map((lines) => lines.map(formatLine).join('')).join(lineEnd)
  const appendTo = (start: string): string => {
    const missingLineEnd = ENDS_AT_LINE_START.test(start) ? '' : lineEnd
    const blankLine = firstDash && !start.endsWith(lineEnd + lineEnd) ? lineEnd : ''
    return start + missingLineEnd + blankLine + addition
  }

  yield appendTo(text)
  const documentEnd = text.search(DOCUMENT_END)
  if (documentEnd >= 0) yield appendTo(text.slice(0, documentEnd)) + text.slice(documentEnd)
  yield appendTo(text.replace(EMPTY_LIST, ''))
}

/** The first proposal that reads back as the old number of entries, followed by exactly the expected ones. */
function pickCorrectText(
  file: string,
  oldText: string,
  proposals: Iterable<string>,
  expected: CanonicalEntry[],
): string | undefined {
  const oldCount = splitEntries(file, oldText).length
  for (const proposal of proposals) {
    try {
      const entries = splitEntries(file, proposal)
      const added = entries.slice(oldCount).map(canonicalEntry)
      if (entries.length >= oldCount && canonicalJson(added) === canonicalJson(expected)) return proposal
    } catch {
      // The proposal does not parse, so it does not suit this file's layout.
    }
  }
  return undefined
}

/** Appends blocks of unindented lines. Undefined if they would not read back as the expected entries. */
export function appendBlocks(
  file: string,
  text: string,
  blocks: string[][],
  expected: CanonicalEntry[],
): string | undefined {
  return pickCorrectText(file, text, proposeTexts(text, blocks), expected)
}

/** The changelog's text with one more entry. Refuses a file whose layout has no place for it. */
export function appendEntry(file: string, text: string, entry: NewEntry): string {
  const expected = splitEntries(file, formatAsJson([entry])).map(canonicalEntry)
  // A changelog that is written as `[{...}, {...}]` takes the entry before its closing bracket.
  const bracket = text.lastIndexOf(']')
  const insertInBrackets = (separator: string): string =>
    text.slice(0, bracket) + separator + formatAsJson(entry) + text.slice(bracket)
  const proposals = [...proposeTexts(text, [formatEntryLines(entry)]), insertInBrackets(''), insertInBrackets(', ')]

  const result = pickCorrectText(file, text, proposals, expected)
  if (result !== undefined) return result
  const fix = say`Add one by hand for ${entry['config-keys']}.`
  refuse('yaml-syntax', { file, line: 1 }, 'No entry can be added to this file as it is laid out.', fix)
}

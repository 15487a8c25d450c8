// InferenceX merges a pull request with a script, its "merge helper", which fills in links and resolves conflicts by
// searching the changelog's bytes. It accepts fewer ways to write an entry than YAML and our schema do.
// This file tells what it would refuse in an entry, and rewrites the entry so that it would not.

import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  parseDocument,
  Scalar,
  visit,
  YAMLSeq,
} from 'yaml'
import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { changelogSchema } from '../../generated/validators.js'
import { coerceToSchema } from '../../project/schema.js'
import { canonicalJson, type Fields, isMap as isFields, unicodeEscape } from '../../values.js'
import { canonicalEntry } from '../canonical-entry.js'
import { formatAsJson } from './append-entry.js'
import { countIndent, hasPlaceholderLink, type RawEntry, readLink, readLinkText, replaceText } from './raw-entries.js'

/** The helper finds an entry by this text at the start of a line. */
const ENTRY_START = '- config-keys:'

/** The helper needs a list in these fields, where our schema also accepts a single string. */
const LIST_FIELDS = ['config-keys', 'description']
/** The helper needs `true` or `false` in these fields, where our schema also accepts an empty value. */
const FLAG_FIELDS = ['evals-only', 'all-evals', 'append-only']
/** `XXX`, `…/pull/XXX` or `…/pull/12`. */
const ACCEPTED_LINK = /^XXX$|^https?:\/\/\S+\/pull\/(?:XXX|[1-9]\d*)$/
/** Captures a pull request's own link in `…/pull/12/files` or `…/pull/12#issuecomment-3`. */
const PULL_REQUEST_PAGE = /^\s*(https?:\/\/\S+?\/pull\/[1-9]\d*)(?:[/?#]\S*)?\s*$/
/** The number in `12`, `PR #12` or `github.com/owner/repo/pull/12`. */
const PULL_REQUEST_NUMBER = /(?:^|[\s#]|\/pull\/)[1-9]/
/** A tab, a control character, or one that PyYAML refuses or takes for a line break. */
const REFUSED_CHARACTER = /[^\n\x20-\x7e\xa0-\u2027\u202a-\ufffd]/
/** Unquoted, PyYAML does not read these as strings: a date, a time such as `1:30`, infinity, and `=`. */
const NOT_A_STRING_IN_PYYAML =
  /^(?:\d{4}-\d\d?-\d\d?(?:[Tt ][\d :.+Z-]+)?|[-+]?[1-9][\d_]*(?::[0-5]?\d)+|[-+]?\.(?:inf|nan)|=)$/i

/** Whether the helper could have been used on this changelog. If not, the file's own conventions count. */
export function isInHelperLayout(changelog: string | Buffer): boolean {
  const hasEntryAtMargin = changelog.indexOf(ENTRY_START) === 0 || changelog.includes(`\n${ENTRY_START}`)
  return hasEntryAtMargin && !changelog.includes('\r') && !changelog.includes('\n...')
}

/** The entry's fields as typed, and as we understand them. Undefined for an invalid entry, which has its own errors. */
function readFields({ part }: RawEntry): { typed: Fields; understood: Fields } | undefined {
  const { value: typed } = part.read()
  const { value: understood, errors } = coerceToSchema(changelogSchema, typed)
  const isValid = errors.every(({ keyword }) => keyword === 'additionalProperties')
  return isValid && isFields(typed) && isFields(understood) ? { typed, understood } : undefined
}

/**
 * The link that the helper would take in place of the entry's. A link to something else is left to the author, and so
 * is a bare number such as `#12`, which `XXX` would lose.
 */
function findAcceptedLink(entry: RawEntry): string {
  const link = readLink(entry)
  if (ACCEPTED_LINK.test(link)) return link
  return hasPlaceholderLink(entry) && !PULL_REQUEST_NUMBER.test(link) ? 'XXX' : trimToPullRequest(link)
}

/** The link of the pull request itself, if this is the link of one of its pages. */
export const trimToPullRequest = (link: string): string => PULL_REQUEST_PAGE.exec(link)?.[1] ?? link

const parseAsTyped = (text: string): Document => parseDocument(text, { schema: 'failsafe' })

/** The texts without quotes that PyYAML reads in another way than we do. It also ends one at a `?` between brackets. */
function listMisreadScalars(document: Document): Scalar[] {
  const misread: Scalar[] = []
  visit(document, {
    Scalar(_, scalar, parents) {
      const text = String(scalar.value)
      const isCutShort = text.includes('?') && parents.some((parent) => isCollection(parent) && parent.flow)
      if (scalar.type === Scalar.PLAIN && (isCutShort || NOT_A_STRING_IN_PYYAML.test(text))) misread.push(scalar)
    },
  })
  return misread
}

/** The first thing in a new entry that the helper refuses, as a sentence. */
export function findHelperObjection(entry: RawEntry, { skipsPlaceholder = false } = {}): string | undefined {
  const fields = readFields(entry)
  if (!fields) return undefined
  const { typed, understood } = fields
  const { text } = entry
  if (!text.startsWith(ENTRY_START)) return say`This entry does not start with ${ENTRY_START} at the margin.`

  const textField = LIST_FIELDS.find((name) => !Array.isArray(typed[name]))
  if (textField) return say`This entry's ${textField} is one text, and not a list.`
  const emptyFlag = FLAG_FIELDS.find((name) => typed[name] === null)
  if (emptyFlag) return say`This entry's ${emptyFlag} has no value.`
  if (typed['scenario-type'] && canonicalJson(typed['scenario-type']) !== canonicalJson(understood['scenario-type'])) {
    return say`This entry's ${'scenario-type'} is not spelled ${understood['scenario-type'] as string[]}.`
  }
  if (REFUSED_CHARACTER.test(text)) return 'This entry holds a tab or a control character.'
  if (/^ {2}<< *:/m.test(text)) return say`This entry takes fields from another with ${'<<'}.`
  const [misread] = listMisreadScalars(parseAsTyped(text))
  if (misread) return say`This entry has ${String(misread.value)} without quotes, which PyYAML does not read as text.`

  const acceptedLink = skipsPlaceholder && hasPlaceholderLink(entry) ? readLink(entry) : findAcceptedLink(entry)
  if (acceptedLink !== readLink(entry)) return say`This entry's link is ${readLink(entry)}, and not ${acceptedLink}.`
  const linkLine = /^ {2}pr-link:.*/m.exec(text)?.[0]
  if (!linkLine?.includes(readLinkText(entry))) return say`This entry's link is not on one line with ${'pr-link:'}.`
  return undefined
}

/** Quotes the texts that need it. Between double quotes, an odd character is written as an escape. */
function quoteOddTexts(document: Document): void {
  const misread = new Set(listMisreadScalars(document))
  visit(document, {
    Scalar(_, scalar) {
      if (misread.has(scalar) || REFUSED_CHARACTER.test(String(scalar.value))) scalar.type = Scalar.QUOTE_DOUBLE
    },
  })
}

/** Edits the entry's syntax tree, which keeps its comments, its quotes and the order of its fields. */
function rewriteEntry(entry: RawEntry, fields: Fields): string {
  const document = parseAsTyped(entry.text)
  const map = document.get(0)
  if (!isMap(map)) return entry.text
  const setValue = (name: string, value: unknown): void => map.set(name, parseAsTyped(formatAsJson(value)).contents)

  map.flow = false
  map.items = map.items.filter(({ key }) => String(key) in fields)
  for (const [name, value] of Object.entries(fields)) {
    if (!map.has(name) || isAlias(map.get(name, true)) || name === 'scenario-type') setValue(name, value)
  }
  for (const name of LIST_FIELDS) {
    const value = map.get(name, true)
    if (isSeq(value)) continue
    const list = new YAMLSeq()
    list.add(value)
    map.set(name, list)
  }
  const link = new Scalar(findAcceptedLink(entry))
  link.comment = map.get('pr-link', true)?.comment
  map.delete('pr-link')
  map.set('pr-link', link)

  map.items.sort((a, b) => Number(String(b.key) === 'config-keys') - Number(String(a.key) === 'config-keys'))
  for (const { key } of map.items) {
    if (isScalar(key)) key.type = Scalar.PLAIN
  }
  quoteOddTexts(document)
  const text = document.toString({
    lineWidth: 0,
    flowCollectionPadding: false,
    verifyAliasOrder: false,
    doubleQuotedAsJSON: true,
  })
  // Two kinds of refused character can remain: a tab in a comment, and one in quotes that JSON does not escape.
  return text.replace(new RegExp(REFUSED_CHARACTER, 'g'), (odd) => (odd === '\t' ? ' ' : unicodeEscape(odd))).trimEnd()
}

/** The entry in a form that the helper takes. It stays as typed if that is one already, or if no rewrite would do. */
export function reshapeForHelper(entry: RawEntry): RawEntry {
  const fields = readFields(entry)
  if (!fields || !findHelperObjection(entry)) return entry
  const indent = new RegExp(`^ {0,${countIndent(entry.text)}}`, 'gm')
  const proposals = [() => entry.text.replace(indent, ''), () => rewriteEntry(entry, fields.understood)]
  for (const propose of proposals) {
    try {
      const reshaped = replaceText(entry, propose())
      const meansTheSame = canonicalEntry(reshaped.part).content === canonicalEntry(entry.part).content
      if (meansTheSame && !findHelperObjection(reshaped)) return reshaped
    } catch (thrown) {
      // The proposal does not parse by itself, as when it has an alias of a value in another entry.
      rethrowUnlessInvalidInput(thrown)
    }
  }
  return entry
}

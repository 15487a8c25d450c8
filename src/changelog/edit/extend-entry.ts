// Edits one of the branch's own entries in place, and leaves every other character of the changelog as it is.

import { isMap, isScalar, isSeq, type ParsedNode } from 'yaml'
import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { createSource } from '../../project/source.js'
import { canonicalJson, sum } from '../../values.js'
import { applyEdits, replaceScalar, type TextEdit } from '../../yaml/edit.js'
import { parseTree } from '../../yaml/syntax.js'
import { canonicalEntry } from '../canonical-entry.js'
import type { Entry } from '../entry.js'
import { formatAsJson, formatYamlText, splitEntries } from './append-entry.js'
import { readRawChangelog } from './raw-entries.js'

export interface EntryEdit {
  addedKeys: string[]
  link?: string
  /** As many lines as the entry has. Those that change must need no escapes. */
  description?: string[]
}

/** Adds items to `config-keys`, in the style in which it is written. */
function addKeys(text: string, node: ParsedNode, keys: string[]): TextEdit[] {
  const items = keys.map(formatYamlText)
  const [start, end] = node.range
  if (!isSeq(node)) return [{ start, end, text: `[${[text.slice(start, end), ...items].join(', ')}]` }]

  const endOfItems = (node.items.at(-1) as ParsedNode).range[1]
  if (node.flow) return [{ start: endOfItems, end: endOfItems, text: items.map((item) => `, ${item}`).join('') }]
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1)
  const endOfLine = `${text}\n`.indexOf('\n', endOfItems - 1)
  return [{ start: endOfLine, end: endOfLine, text: items.map((item) => `\n${indent}- ${item}`).join('') }]
}

/** The edits to the text of one entry. */
function listEdits(file: string, text: string, { addedKeys, link, description = [] }: EntryEdit): TextEdit[] {
  const { root } = parseTree({ file, line: 1, text })
  const fields = isSeq(root) ? root.items[0] : undefined
  if (!isMap(fields)) return []
  const findField = (name: string): ParsedNode | null | undefined =>
    fields.items.find(({ key }) => String(key) === name)?.value

  const keysNode = findField('config-keys')
  const edits = keysNode && addedKeys.length > 0 ? addKeys(text, keysNode, addedKeys) : []
  const linkNode = findField('pr-link')
  if (link && linkNode) edits.push({ start: linkNode.range[0], end: linkNode.range[1], text: formatYamlText(link) })
  const descriptionNode = findField('description')
  for (const [index, line] of description.entries()) {
    const lineNode = isSeq(descriptionNode) ? descriptionNode.items[index] : descriptionNode
    if (isScalar(lineNode) && lineNode.value !== line) edits.push(replaceScalar(text, lineNode, line))
  }
  return edits
}

/** The changelog's text with the entry edited. Undefined if the entry is laid out in a way that does not allow it. */
export function extendEntry(
  file: string,
  fileText: string,
  { fields, content }: Entry,
  edit: EntryEdit,
): string | undefined {
  const source = createSource(file, fileText)
  const expected = {
    ...fields,
    'config-keys': [...fields['config-keys'], ...edit.addedKeys],
    description: edit.description ?? fields.description,
    'pr-link': edit.link ?? fields['pr-link'],
  }
  try {
    const { entries } = readRawChangelog(source)
    const index = entries.findLastIndex(({ part }) => part.line <= (content.at().line ?? 0))
    const entry = entries[index]
    if (!entry) return undefined
    const offset = sum(source.text.split('\n', entry.part.line - 1).map((line) => line.length + 1))
    const edits = listEdits(file, entry.text, edit)
    const newText = applyEdits(
      fileText,
      edits.map(({ start, end, text }) => ({ start: offset + start, end: offset + end, text })),
    )

    const edited = splitEntries(file, newText).slice(index, index + 1)
    const wanted = splitEntries(file, formatAsJson([expected]))
    return canonicalJson(edited.map(canonicalEntry)) === canonicalJson(wanted.map(canonicalEntry)) ? newText : undefined
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    return undefined
  }
}

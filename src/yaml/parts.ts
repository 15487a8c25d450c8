// Reads a YAML file as a list of parts. A part is one config key of a master file or one entry of the changelog: the
// unit that is parsed, checked and compared. Parts are parsed only when they are read, and can tell the line of any
// of their values, for findings.

import { isMap, isScalar, isSeq, type ParsedNode, type YAMLMap, type YAMLSeq } from 'yaml'
import { type Place, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { memoize, once } from '../values.js'
import { cutIntoBlocks, type PartKind } from './blocks.js'
import { parseTree, type Source, type YamlTree } from './syntax.js'
import { type FieldPath, type NodeValue, requireStandardTag, ValueReader } from './values.js'

/** The parsed value of a part or of a small file, with the means to find its fields in the text. */
export interface YamlContent extends NodeValue {
  /** The file and line of the value at a path. If there is no such value, those of its nearest parent. */
  at(...path: FieldPath): Place
  /** The comment that follows the unquoted value at a path, on the same line. */
  commentAfter(...path: FieldPath): string | undefined
}

/** One config key or one changelog entry. */
export interface Part {
  file: string
  line: number
  /** The key's name. Empty for an entry. */
  name: string
  /** Present only if the file could be cut into blocks. Two parts with the same text then have the same value. */
  text?: string
  /** Parses the part on first use, and refuses it if it is not valid YAML. */
  read(): YamlContent
}

/** A value's node, and the offset to report for it: that of its field's name, or of its start in a list. */
interface Item {
  node: ParsedNode | null
  offset: number
}

interface TopLevelItem extends Item {
  /** Absent for an entry. */
  keyNode?: ParsedNode
}

interface ItemInTree {
  tree: YamlTree
  item: Item
}

/** The items of a list by index, or the fields of a map by name. */
function indexChildren(node: ParsedNode | null): Map<string, Item> {
  if (isSeq(node)) {
    return new Map(node.items.map((item, index) => [String(index), { node: item, offset: item.range[0] }]))
  }
  if (isMap(node)) {
    return new Map(node.items.map(({ key, value }) => [String(key), { node: value, offset: key.range[0] }]))
  }
  return new Map()
}

/** `getRoot` is called only when a line or comment is asked for, since it may have to parse the text again. */
function createContent(nodeValue: NodeValue, key: string | undefined, getRoot: () => ItemInTree): YamlContent {
  const getChildren = memoize(indexChildren)
  const findNearestItem = (path: FieldPath): Item => {
    let { item } = getRoot()
    for (const step of path) {
      const child = getChildren(item.node).get(String(step))
      if (!child) break
      item = child
    }
    return item
  }
  return {
    ...nodeValue,
    at(...path) {
      const place = getRoot().tree.placeAt(findNearestItem(path).offset)
      return key === undefined ? place : { ...place, key }
    },
    commentAfter(...path) {
      const { node } = findNearestItem(path)
      return isScalar(node) && node.type === 'PLAIN' ? getRoot().tree.commentAt(node.range[1]) : undefined
    },
  }
}

/** An entry starts at its dash, as its block does. The tree knows only where its value starts, which may be lower. */
function listEntryItems(list: YAMLSeq.Parsed, text: string): TopLevelItem[] {
  // A list written as `[a, b]` has no dashes.
  if (list.flow) return list.items.map((node) => ({ node, offset: node.range[0] }))
  // A line whose first character, apart from spaces, is a dash that white space or the end of the text follows.
  const dashLine = /(?<=^|\n)\ufeff? *-(?![^ \t\n])/g
  return list.items.map((node, index) => {
    const previousEnd = list.items[index - 1]?.range[1] ?? 0
    dashLine.lastIndex = previousEnd
    return { node, offset: dashLine.exec(text)?.index ?? list.range[0] }
  })
}

function listKeyItems(map: YAMLMap.Parsed, tree: YamlTree): TopLevelItem[] {
  return map.items.map(({ key, value }) => {
    const [start, end] = key.range
    // The parser takes a stray colon, even an indented one, for a key with no name. The block cutter sees no key
    // there, so refuse it to keep the two readings the same.
    if (start === end) {
      refuse('yaml-syntax', tree.placeAt(start), 'This colon follows no name.', 'Delete it, or add the name.')
    }
    return { keyNode: key, node: value, offset: start }
  })
}

function listTopLevelItems(tree: YamlTree, source: Source, kind: PartKind): TopLevelItem[] {
  const { root } = tree
  if (!root) return []
  requireStandardTag(root, tree)
  if (kind === 'entries' && isSeq(root)) return listEntryItems(root, source.text)
  if (kind === 'keys' && isMap(root)) return listKeyItems(root, tree)
  const message = kind === 'keys' ? 'The file is not a map of keys.' : 'The file is not a list of entries.'
  const example = kind === 'keys' ? 'name:' : '- config-keys:'
  refuse('yaml-syntax', tree.placeAt(root.range[0]), message, say`Start each with ${example} at the margin.`)
}

/**
 * Parses every part of a source now. A syntax tree takes many times the memory of its text, so only the values are
 * kept, and the text is parsed again if a line is asked for.
 */
export function parseAllParts(source: Source, kind: PartKind): Part[] {
  const tree = parseTree(source, kind === 'entries')
  const reader = new ValueReader(tree)
  const reparseItem = createReparser(source, kind)
  return listTopLevelItems(tree, source, kind).map(({ keyNode, node, offset }, index) => {
    const key = keyNode ? reader.readName(keyNode) : undefined
    const content = createContent(reader.read(node), key, reparseItem(index))
    return createParsedPart({ ...tree.placeAt(offset), name: key ?? '' }, content)
  })
}

// The next two functions must stay outside the one above. A closure made in there would keep its tree in memory.

function createParsedPart(heading: Omit<Part, 'read'>, content: YamlContent): Part {
  return { ...heading, read: () => content }
}

/** Gives each part, by its index, a function that finds it in a new tree. All parts share that one second parse. */
function createReparser(source: Source, kind: PartKind): (index: number) => () => ItemInTree {
  const getItems = once(() => {
    const tree = parseTree(source)
    return listTopLevelItems(tree, source, kind).map((item) => ({ tree, item }))
  })
  return (index) => () => getItems()[index] as ItemInTree
}

/** A block that is parsed on first use. It is a class to keep it small: a file has thousands, and few are read. */
class LazyPart implements Part {
  private parsed?: Part

  constructor(
    readonly file: string,
    readonly line: number,
    readonly name: string,
    readonly text: string,
    private readonly kind: PartKind,
  ) {}

  read(): YamlContent {
    this.parsed ??= parseAllParts(this, this.kind)[0] as Part
    return this.parsed.read()
  }
}

/** Lists the keys or entries of a file. Each is parsed when it is first read, unless the file cannot be cut. */
export function splitIntoParts(source: Source, kind: PartKind): Part[] {
  const blocks = cutIntoBlocks(source, kind)
  if (!blocks) return parseAllParts(source, kind)
  return blocks.map(({ file, line, name, text }) => new LazyPart(file, line, name, text, kind))
}

/** Parses a small file, such as the settings, as one value. */
export function parseYamlFile(source: Source): YamlContent {
  const tree = parseTree(source)
  const item = { node: tree.root, offset: tree.root?.range[0] ?? 0 }
  return createContent(new ValueReader(tree).read(tree.root), undefined, () => ({ tree, item }))
}

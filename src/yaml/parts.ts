// A part is one key, one entry or one small file: the unit that is parsed, checked and compared.

import { isMap, isScalar, isSeq, type Pair, type ParsedNode, type YAMLSeq } from 'yaml'
import { type Place, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { memoize, once } from '../values.js'
import { cut, type PartKind } from './blocks.js'
import { parseTree, type Source, type Tree } from './syntax.js'
import { type Path, type Repeat, ValueReader } from './values.js'

export interface Content {
  value: unknown
  repeats: Repeat[]
  /** Where the value at a path stands, or else the nearest thing above it. */
  at(...path: Path): Place
  /** The comment that ends the unquoted text at a path. */
  commentAfter(...path: Path): string | undefined
}

export interface Part {
  file: string
  line: number
  /** The key; empty for an entry. */
  name: string
  /** Only where the file could be cut. Equal texts then mean equal values. */
  text?: string
  /** Refuses text that does not parse. */
  read(): Content
}

/** A node, and where its name or its dash stands. */
interface Item {
  node: ParsedNode | null
  offset: number
}

type Located = { tree: Tree; item: Item }

function children(node: ParsedNode | null): Map<string, Item> {
  if (isSeq(node))
    return new Map(node.items.map((item, index) => [String(index), { node: item, offset: item.range[0] }]))
  if (!isMap(node)) return new Map()
  return new Map(node.items.map(({ key, value }) => [String(key), { node: value, offset: key.range[0] }]))
}

function content(values: Pick<Content, 'value' | 'repeats'>, key: string | undefined, locate: () => Located): Content {
  const childrenOf = memoize(children)
  const find = (path: Path): Item => {
    let { item } = locate()
    for (const step of path) {
      const child = childrenOf(item.node).get(String(step))
      if (!child) break
      item = child
    }
    return item
  }
  return {
    ...values,
    at: (...path) => ({ ...locate().tree.placeAt(find(path).offset), ...(key === undefined ? {} : { key }) }),
    commentAfter(...path) {
      const { node } = find(path)
      return isScalar(node) && node.type === 'PLAIN' ? locate().tree.commentAt(node.range[1]) : undefined
    },
  }
}

/** An entry starts at its dash, as its block does. The tree knows only where its value starts, which may be lines below. */
function entryItems({ items, flow, range }: YAMLSeq.Parsed, text: string): Item[] {
  const dash = /(?<=^|\n)\ufeff? *-(?![^ \t\n])/g
  return items.map((node, index) => {
    dash.lastIndex = items[index - 1]?.range[1] ?? 0
    return { node, offset: flow ? node.range[0] : (dash.exec(text)?.index ?? range[0]) }
  })
}

function topItems({ root, placeAt }: Tree, { text }: Source, kind: PartKind): (Item & { key?: ParsedNode })[] {
  if (!root) return []
  if (kind === 'entries' && isSeq(root)) return entryItems(root, text)
  if (kind === 'keys' && isMap(root)) {
    // yaml takes a stray colon, even an indented one, for a key of its own, which no block would show.
    const stray = root.items.find(({ key }) => key.range[0] === key.range[1])?.key
    if (stray)
      refuse('yaml-syntax', placeAt(stray.range[0]), 'This colon follows no name.', 'Delete it, or add the name.')
    return root.items.map(({ key, value }: Pair<ParsedNode, ParsedNode | null>) => ({
      key,
      node: value,
      offset: key.range[0],
    }))
  }
  const [expected, start] = kind === 'keys' ? ['map of keys', 'name:'] : ['list of entries', '- config-keys:']
  refuse(
    'yaml-syntax',
    placeAt(root.range[0]),
    `The file is not a ${expected}.`,
    say`Start each with ${start} at the margin.`,
  )
}

/** Every part, parsed now. A syntax tree is many times its text, so it is dropped, and made again if a line is asked for. */
export function wholeParts(source: Source, kind: PartKind): Part[] {
  const tree = parseTree(source, kind === 'entries')
  const reader = new ValueReader(tree)
  const locate = locator(source, kind)
  return topItems(tree, source, kind).map(({ key, node, offset }, index) => {
    const name = key ? reader.name(key) : ''
    return readPart({ ...tree.placeAt(offset), name }, content(reader.read(node), key && name, locate(index)))
  })
}

// These two stand apart from wholeParts so that their closures do not hold on to its tree.
const readPart = (part: Omit<Part, 'read'>, known: Content): Part => ({ ...part, read: () => known })

function locator(source: Source, kind: PartKind): (index: number) => () => Located {
  const parsed = once(() => {
    const tree = parseTree(source)
    return topItems(tree, source, kind).map((item) => ({ tree, item }))
  })
  return (index) => () => parsed()[index] as Located
}

/** A class, since a file has thousands of these and nearly all are never read. */
class CutPart implements Part {
  private parsed?: Part

  constructor(
    readonly file: string,
    readonly line: number,
    readonly name: string,
    readonly text: string,
    private readonly kind: PartKind,
  ) {}

  read(): Content {
    this.parsed ??= wholeParts(this, this.kind)[0] as Part
    return this.parsed.read()
  }
}

/** The keys or entries of a file, each parsed when it is first read. */
export function parts(source: Source, kind: PartKind): Part[] {
  const blocks = cut(source, kind)
  if (!blocks) return wholeParts(source, kind)
  return blocks.map(({ file, line, name, text }) => new CutPart(file, line, name, text, kind))
}

/** A small file as one value. */
export function wholeFile(source: Source): Content {
  const tree = parseTree(source)
  const item = { node: tree.root, offset: tree.root?.range[0] ?? 0 }
  return content(new ValueReader(tree).read(tree.root), undefined, () => ({ tree, item }))
}

// Syntax tree to plain values, as PyYAML reads them, within our limits.

import { type Alias, isAlias, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_ALIAS_CHARS, MAX_NESTING, MIB } from '../limits.js'
import { asList, type Fields, isMap } from '../values.js'
import { plainValue } from './scalars.js'
import { refuseNesting, type Tree } from './syntax.js'

export type Path = readonly (string | number)[]

/** A field that stands twice in one map. The value holds the later one. */
export interface Repeat {
  path: Path
  firstLine: number
  line: number
}

interface Anchor {
  value: unknown
  size: number
  height: number
}

/** What a value costs beside its text, so that aliases of empty lists count too. */
const VALUE_SIZE = 8
const STANDARD_TAG = /^(?:!$|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq)$)/

/** Plain assignment would take `__proto__` for the prototype. */
function setField(map: Fields, name: string, value: unknown): void {
  if (name !== '__proto__') map[name] = value
  else Object.defineProperty(map, name, { value, enumerable: true, writable: true, configurable: true })
}

/** Reads the nodes of one tree, in file order, so that each sees the anchors before it. */
export class ValueReader {
  private readonly anchors = new Map<string, Anchor>()
  private readonly path: (string | number)[] = []
  private repeats: Repeat[] = []
  private size = 0
  private aliasedSize = 0
  private deepest = 0

  constructor(private readonly tree: Tree) {}

  read(node: ParsedNode | null): { value: unknown; repeats: Repeat[] } {
    this.repeats = []
    return { value: this.value(node), repeats: this.repeats }
  }

  /** A name is its text as typed: `no:` and `123:` are names too. */
  name(node: ParsedNode): string {
    const value = this.value(node)
    if (isScalar(node)) return String(node.value ?? '')
    return typeof value === 'string' ? value : this.fail(node, 'A name must be plain text.', 'Put it in quotes.')
  }

  private fail(node: ParsedNode, message: string, fix: string): never {
    refuse('yaml-syntax', this.tree.placeAt(node.range[0]), message, fix)
  }

  private value(node: ParsedNode | null): unknown {
    if (!node) return null
    if (isAlias(node)) return this.aliased(node)
    if (node.tag && !STANDARD_TAG.test(node.tag)) {
      this.fail(node, say`YAML reads ${node.tag} as a tag.`, say`Put text that starts with ${'!'} in quotes.`)
    }
    const { size, deepest } = this
    this.size += VALUE_SIZE
    this.deepest = this.path.length
    const value = isScalar(node)
      ? this.scalar(node)
      : isSeq(node)
        ? node.items.map((item, index) => this.child(index, item as ParsedNode))
        : this.map(node)
    if (node.anchor)
      this.anchors.set(node.anchor, { value, size: this.size - size, height: this.deepest - this.path.length })
    this.deepest = Math.max(deepest, this.deepest)
    return value
  }

  private child(step: string | number, node: ParsedNode | null): unknown {
    this.path.push(step)
    const value = this.value(node)
    this.path.pop()
    return value
  }

  private scalar(node: Scalar.Parsed): unknown {
    const text = String(node.value ?? '')
    this.size += text.length
    return node.type === 'PLAIN' && !node.tag ? plainValue(text) : text
  }

  private aliased(node: Alias.Parsed): unknown {
    const anchor = this.anchors.get(node.source)
    if (!anchor) {
      const fix = say`Define it above, or put a pattern that starts with ${'*'} in quotes.`
      this.fail(node, say`YAML reads ${`*${node.source}`} as an alias, and it has no anchor.`, fix)
    }
    this.size += anchor.size
    this.aliasedSize += anchor.size
    this.deepest = Math.max(this.deepest, this.path.length + anchor.height)
    if (this.deepest > MAX_NESTING) refuseNesting(this.tree.placeAt(node.range[0]))
    if (this.aliasedSize > MAX_ALIAS_CHARS) {
      const message = say`Aliases expand to more than the limit of ${MAX_ALIAS_CHARS / MIB} MiB.`
      refuse('limit', this.tree.placeAt(node.range[0]), message, 'Use fewer or smaller aliases.')
    }
    return anchor.value
  }

  private map(node: YAMLMap.Parsed): Fields {
    const map: Fields = {}
    const offsets = new Map<string, number>()
    for (const { key, value } of node.items) {
      const name = this.name(key)
      if (name === '<<' && isScalar(key) && key.type === 'PLAIN') {
        // Of a list, the first map wins. The map's own fields win over all.
        for (const merged of asList(this.value(value)).toReversed()) {
          if (!isMap(merged))
            this.fail(key, say`${'<<'} merges only maps.`, 'Give it an alias of a map, or a list of them.')
          for (const field of Object.keys(merged)) if (!offsets.has(field)) setField(map, field, merged[field])
        }
        continue
      }
      const first = offsets.get(name)
      if (first === undefined) offsets.set(name, key.range[0])
      else {
        const { placeAt } = this.tree
        this.repeats.push({
          path: [...this.path, name],
          firstLine: placeAt(first).line,
          line: placeAt(key.range[0]).line,
        })
      }
      setField(map, name, this.child(name, value))
    }
    return map
  }
}

// Turns a YAML syntax tree into plain JavaScript values, as PyYAML would read them. It resolves aliases and `<<`
// merges, notes duplicate fields, and refuses aliases that would expand past our limits.

import { type Alias, isAlias, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from 'yaml'
import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_ALIAS_CHARS, MAX_NESTING, MIB } from '../limits.js'
import { asList, type Fields, isMap } from '../values.js'
import { parsePlainScalar } from './scalars.js'
import { refuseDeepNesting, type YamlTree } from './syntax.js'

/** The field names and list indexes that lead to a value, such as `['search-space', 0, 'tp']`. */
export type FieldPath = readonly (string | number)[]

/** A field that appears twice in one map. The map gets the later value. */
export interface DuplicateField {
  path: FieldPath
  firstLine: number
  line: number
}

/** An unquoted number such as `024`, as it is written. */
export interface LeadingZero {
  text: string
  line: number
}

/** A node's value, and what was noticed while it was read. */
export interface NodeValue {
  value: unknown
  /** Fields that appear twice in one map. */
  duplicateFields: DuplicateField[]
  leadingZeros: LeadingZero[]
}

/** A value marked with `&name`, and what each alias of it counts towards the limits. */
interface Anchor {
  value: unknown
  /** In characters, with its own aliases expanded. */
  size: number
  /** How many levels of nesting it holds. */
  height: number
}

/** Added to the size of every value, so that aliases of empty lists count towards the limit too. */
const VALUE_OVERHEAD = 8
/** A lone `!`, or a built-in tag such as `!!str`, which the parser spells `tag:yaml.org,2002:str`. */
const STANDARD_TAG = /^(?:!$|tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq)$)/
const INTEGER_TAG = 'tag:yaml.org,2002:int'
const LEADING_ZERO = /^[-+]?0[\d_]+$/

/** Refuses a tag that asks for a type which our files never hold, such as `!!set` or `!secret`. */
export function requireStandardTag({ tag, range }: ParsedNode, tree: YamlTree): void {
  if (!tag || STANDARD_TAG.test(tag)) return
  const message = say`YAML reads ${tag.replace('tag:yaml.org,2002:', '!!')} as a tag.`
  refuse('yaml-syntax', tree.placeAt(range[0]), message, say`Remove it, or put text that starts with ${'!'} in quotes.`)
}

function setField(map: Fields, name: string, value: unknown): void {
  if (name === '__proto__') {
    // An assignment would replace the map's prototype instead of adding a field.
    Object.defineProperty(map, name, { value, enumerable: true, writable: true, configurable: true })
  } else {
    map[name] = value
  }
}

/** Reads the nodes of one tree. Pass them in file order, so that each alias finds the anchors above it. */
export class ValueReader {
  private readonly anchors = new Map<string, Anchor>()
  /** The path of the node that is being read. */
  private readonly path: (string | number)[] = []
  private duplicates: DuplicateField[] = []
  private leadingZeros: LeadingZero[] = []
  /** The size of everything read so far, with aliases expanded. */
  private totalSize = 0
  /** The share of `totalSize` that came from aliases. */
  private aliasedSize = 0
  /** The deepest nesting reached within the node that is being read. */
  private maxDepth = 0

  constructor(private readonly tree: YamlTree) {}

  read(node: ParsedNode | null): NodeValue {
    this.duplicates = []
    this.leadingZeros = []
    const value = this.readNode(node)
    return { value, duplicateFields: this.duplicates, leadingZeros: this.leadingZeros }
  }

  /** Reads a field's name as it was typed: `no:` and `123:` are names, not a boolean and a number. */
  readName(node: ParsedNode): string {
    // Read even a scalar as a value first, since it may have an anchor or a tag.
    const value = this.readNode(node)
    if (isScalar(node)) return String(node.value ?? '')
    if (typeof value !== 'string') this.refuseNode(node, 'A name must be plain text.', 'Put it in quotes.')
    return value
  }

  private refuseNode(node: ParsedNode, message: string, fix: string): never {
    refuse('yaml-syntax', this.tree.placeAt(node.range[0]), message, fix)
  }

  private readNode(node: ParsedNode | null): unknown {
    if (!node) return null
    if (isAlias(node)) return this.readAlias(node)
    requireStandardTag(node, this.tree)

    // Measure the node while it is read, in case it has an anchor.
    const sizeBefore = this.totalSize
    const maxDepthBefore = this.maxDepth
    const depth = this.path.length
    this.totalSize += VALUE_OVERHEAD
    this.maxDepth = depth
    const value = this.readByType(node)
    if (node.anchor) {
      this.anchors.set(node.anchor, { value, size: this.totalSize - sizeBefore, height: this.maxDepth - depth })
    }
    this.maxDepth = Math.max(maxDepthBefore, this.maxDepth)
    return value
  }

  private readByType(node: Exclude<ParsedNode, Alias.Parsed>): unknown {
    if (isScalar(node)) return this.readScalar(node)
    if (isSeq(node)) return node.items.map((item, index) => this.readChild(index, item as ParsedNode))
    return this.readMap(node)
  }

  private readChild(step: string | number, node: ParsedNode | null): unknown {
    this.path.push(step)
    const value = this.readNode(node)
    this.path.pop()
    if (isScalar(node)) this.noteLeadingZero(node)
    return value
  }

  private noteLeadingZero({ type, tag, source, range }: Scalar.Parsed): void {
    const mayBeNumber = tag ? tag === INTEGER_TAG : type === 'PLAIN'
    if (!mayBeNumber || !LEADING_ZERO.test(source)) return
    this.leadingZeros.push({ text: source, line: this.tree.placeAt(range[0]).line })
  }

  private readScalar(node: Scalar.Parsed): unknown {
    const text = String(node.value ?? '')
    this.totalSize += text.length
    return node.type === 'PLAIN' && !node.tag ? parsePlainScalar(text) : text
  }

  /** The alias shares its anchor's value. It still counts in full, since later steps copy and print it. */
  private readAlias(node: Alias.Parsed): unknown {
    const anchor = this.anchors.get(node.source)
    if (!anchor) {
      const fix = say`Define it above, or put a pattern that starts with ${'*'} in quotes.`
      this.refuseNode(node, say`YAML reads ${`*${node.source}`} as an alias, and it has no anchor.`, fix)
    }
    this.totalSize += anchor.size
    this.aliasedSize += anchor.size
    this.maxDepth = Math.max(this.maxDepth, this.path.length + anchor.height)
    if (this.maxDepth > MAX_NESTING) refuseDeepNesting(this.tree.placeAt(node.range[0]))
    if (this.aliasedSize > MAX_ALIAS_CHARS) {
      const message = say`Aliases expand to more than the limit of ${MAX_ALIAS_CHARS / MIB} MiB.`
      refuse('limit', this.tree.placeAt(node.range[0]), message, 'Use fewer or smaller aliases.')
    }
    return anchor.value
  }

  private readMap(node: YAMLMap.Parsed): Fields {
    const map: Fields = {}
    // Where each field is first written in this map. Merged fields are not among them.
    const writtenAt = new Map<string, number>()
    for (const { key, value } of node.items) {
      const name = this.readName(key)
      const isMergeKey = name === '<<' && isScalar(key) && key.type === 'PLAIN'
      if (isMergeKey) {
        for (const [field, mergedValue] of this.readMergedFields(key, value)) {
          // A field that the map writes itself wins over a merged one.
          if (!writtenAt.has(field)) setField(map, field, mergedValue)
        }
        continue
      }
      const firstOffset = writtenAt.get(name)
      if (firstOffset === undefined) {
        writtenAt.set(name, key.range[0])
      } else {
        this.duplicates.push({
          path: [...this.path, name],
          firstLine: this.tree.placeAt(firstOffset).line,
          line: this.tree.placeAt(key.range[0]).line,
        })
      }
      setField(map, name, this.readChild(name, value))
    }
    return map
  }

  /** The fields that `<<: *a` or `<<: [*a, *b]` brings in. Of a list, the first map that has a field wins. */
  private readMergedFields(key: ParsedNode, value: ParsedNode | null): Map<string, unknown> {
    const fields = new Map<string, unknown>()
    for (const merged of asList(this.readNode(value)).toReversed()) {
      if (!isMap(merged)) {
        this.refuseNode(key, say`${'<<'} merges only maps.`, 'Give it an alias of a map, or a list of them.')
      }
      for (const name of Object.keys(merged)) fields.set(name, merged[name])
    }
    return fields
  }
}

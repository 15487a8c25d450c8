// A recipe file is the YAML file that tells srt-slurm how to start a job's servers. A plain one describes one run.
// A bundle describes several, called variants: it has a `base` block, and `override_*` blocks that are merged over it.
// In a `zip_override_*` block the values are lists, and the first items make one variant, the second the next, and so on.
// A file need not repeat what all files of its kind have in common: it may be laid over a shared block that holds that.

import { type Place, refuse } from '../findings/finding.js'
import { count } from '../findings/text.js'
import { compileWildcardPattern } from '../keys/patterns.js'
import { type Fields, highest, isMap, memoize, omitNulls, once, valueAt } from '../values.js'
import { splitIntoParts, type YamlContent } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import type { DuplicateField, FieldPath } from '../yaml/values.js'

/** The values that one run of a recipe file sees. */
export interface Variant {
  /** Such as `override_fast` or `zip_override_caps[1]`. Empty in a file that is not a bundle. */
  name: string
  /** Merged on first use, since a key uses few of a bundle's variants. */
  values(): Fields
  /** Where a value is set: in the variant's block, or else in the base, or else in the shared block. */
  at(...path: FieldPath): Place
}

export interface RecipeFile {
  path: string
  isBundle: boolean
  /** Fields that appear twice. The later one counts, as in PyYAML. */
  repeats: DuplicateField[]
  /** The names of the blocks that a selector can pick. */
  blocks: string[]
  /**
   * The variants that a selector picks: `override_fast`, `override_*`, `zip_override_caps[1]`, or with none, all.
   * Refuses a zipped block whose lists differ in length.
   */
  select(selector: string | undefined, sharedBlock?: Variant): Variant[]
}

/** The value of one top-level field. */
type Block = Pick<YamlContent, 'value' | 'at'>

const ZIP_PREFIX = 'zip_override_'
const OVERRIDE_NAME = /^(?:zip_)?override_/
/** `zip_override_caps[1]`. Captures the block's name and the index. */
const INDEXED_SELECTOR = /^(.*)\[(\d+)\]$/s

/** Maps merge at every depth, null deletes a field, and any other value replaces the base's. */
function mergeOverride(base: unknown, override: Fields): Fields {
  const merged = new Map(Object.entries(isMap(base) ? base : {}))
  for (const [name, value] of Object.entries(override)) {
    if (value === null) merged.delete(name)
    else merged.set(name, isMap(value) ? mergeOverride(merged.get(name), value) : value)
  }
  return Object.fromEntries(merged)
}

/** The lists of a zipped block. A list inside a list is a plain value, and is not among them. */
function findZippedLists(value: unknown, path: FieldPath = []): { path: FieldPath; length: number }[] {
  if (Array.isArray(value)) return [{ path, length: value.length }]
  if (!isMap(value)) return []
  return Object.entries(value).flatMap(([name, inner]) => findZippedLists(inner, [...path, name]))
}

/** A list with one item gives that item to every variant. */
const itemIndexFor = (list: unknown[], variantIndex: number): number => (list.length === 1 ? 0 : variantIndex)

/** A zipped block's value, with each list replaced by its item for one variant. */
function unzipValue(value: unknown, variantIndex: number): unknown {
  if (Array.isArray(value)) return value[itemIndexFor(value, variantIndex)]
  if (!isMap(value)) return value
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, unzipValue(inner, variantIndex)]))
}

/** Turns a path in a variant into the path in its zipped block, by adding the item's index after the first list. */
function toZippedPath(value: unknown, path: FieldPath, variantIndex: number): FieldPath {
  if (Array.isArray(value)) return [itemIndexFor(value, variantIndex), ...path]
  const [step, ...rest] = path
  if (step === undefined) return []
  return [step, ...toZippedPath(valueAt(value, step), rest, variantIndex)]
}

function countZippedVariants({ value, at }: Block): number {
  const lists = findZippedLists(value)
  const variantCount = highest([1, ...lists.map(({ length }) => length)])
  const uneven = lists.find(({ length }) => length !== 1 && length !== variantCount)
  if (!uneven) return variantCount
  const message = `This list has ${count(uneven.length, 'item')}, and its block has ${count(variantCount, 'variant')}.`
  refuse('invalid-value', at(...uneven.path), message, 'Give it one item, or one for each variant.')
}

/** The variants of one block of a bundle. */
function expandBlock(blockName: string, blocks: Map<string, Block>, base: Block): Variant[] {
  const createVariant = (name: string, getOverride: () => unknown, locateInOverride: Block['at']): Variant => ({
    name,
    values: once(() => {
      const override = getOverride()
      const merged = mergeOverride(base.value, isMap(override) ? override : {})
      // A bundle may state its schema version once, at the top level.
      return { ...merged, schema: merged.schema ?? blocks.get('schema')?.value }
    }),
    at: (...path) => (valueAt(getOverride(), ...path) === undefined ? base.at(...path) : locateInOverride(...path)),
  })

  const block = blocks.get(blockName)
  if (!block) return []
  if (blockName === 'base') return [createVariant(blockName, () => ({}), base.at)]
  if (!blockName.startsWith(ZIP_PREFIX)) return [createVariant(blockName, () => block.value, block.at)]
  return Array.from({ length: countZippedVariants(block) }, (_, index) =>
    createVariant(
      `${blockName}[${index}]`,
      once(() => unzipValue(block.value, index)),
      (...path) => block.at(...toZippedPath(block.value, path, index)),
    ),
  )
}

type SelectVariants = (selector: string | undefined) => Variant[]

const listOverrideNames = (blocks: Map<string, Block>): string[] =>
  [...blocks.keys()].filter((name) => OVERRIDE_NAME.test(name))

function openBundle(blocks: Map<string, Block>, base: Block): SelectVariants {
  const overrideNames = listOverrideNames(blocks)
  const selectableNames = new Set(['base', ...overrideNames])
  // Cached, so that every selector gets the same Variant objects. Callers compare and cache them by identity.
  const getVariants = memoize((name: string) => (selectableNames.has(name) ? expandBlock(name, blocks, base) : []))

  return memoize((selector: string | undefined): Variant[] => {
    if (!selector) return overrideNames.length > 0 ? overrideNames.flatMap(getVariants) : getVariants('base')
    const [, pattern = selector, index] = INDEXED_SELECTOR.exec(selector) ?? []
    const hasWildcard = /[*?]/.test(pattern)
    const names = hasWildcard ? overrideNames.filter(compileWildcardPattern(pattern)) : [pattern]
    if (index === undefined) return names.flatMap(getVariants)
    // Only the variants of a zipped block have an index.
    return names
      .filter((name) => name.startsWith(ZIP_PREFIX))
      .map((name) => getVariants(name)[Number(index)])
      .filter((variant) => variant !== undefined)
  })
}

/** A plain file is one variant, and no selector matches it. */
function openPlainFile({ value, at }: Block): SelectVariants {
  const variants = [{ name: '', values: () => value as Fields, at }]
  return (selector) => (selector ? [] : variants)
}

/** The top-level fields of a plain file, as one block. */
function joinBlocks(blocks: Map<string, Block>, file: string): Block {
  return {
    value: Object.fromEntries(Array.from(blocks, ([name, { value }]) => [name, value])),
    at: (blockName, ...path) => blocks.get(String(blockName))?.at(...path) ?? { file, line: 1 },
  }
}

function layOverSharedBlock(own: Block, sharedBlock: Variant | undefined): Block {
  if (!sharedBlock) return own
  const isInherited = (path: FieldPath): boolean =>
    valueAt(own.value, ...path) === undefined && valueAt(sharedBlock.values(), ...path) !== undefined
  return {
    value: mergeOverride(sharedBlock.values(), isMap(own.value) ? own.value : {}),
    at: (...path) => (isInherited(path) ? sharedBlock.at(...path) : own.at(...path)),
  }
}

/** Parses each top-level block by itself, so that a big file never needs one big syntax tree in memory. */
function readBlocks(source: Source): { blocks: Map<string, Block>; repeats: DuplicateField[] } {
  const blocks = new Map<string, Block>()
  const firstLines = new Map<string, number>()
  const repeats: DuplicateField[] = []
  for (const part of splitIntoParts(source, 'keys')) {
    const { name, line } = part
    const { value, at, duplicateFields: repeatsInBlock } = part.read()
    const firstLine = firstLines.get(name)
    if (firstLine === undefined) firstLines.set(name, line)
    else repeats.push({ path: [name], firstLine, line })
    for (const repeat of repeatsInBlock) repeats.push({ ...repeat, path: [name, ...repeat.path] })
    // A place's `key` is for config keys, and a block's name is not one.
    blocks.set(name, { value, at: (...path) => omitNulls(at(...path), 'key') })
  }
  return { blocks, repeats }
}

/** Refuses a file that does not parse. */
export function parseRecipeFile(source: Source): RecipeFile {
  const { blocks, repeats } = readBlocks(source)
  const base = blocks.get('base')
  const openOver = memoize((sharedBlock: Variant | undefined): SelectVariants => {
    // In a bundle the shared block lies under the base, so an override can delete its fields too.
    if (base) return openBundle(blocks, layOverSharedBlock(base, sharedBlock))
    return openPlainFile(layOverSharedBlock(joinBlocks(blocks, source.file), sharedBlock))
  })
  return {
    path: source.file,
    repeats,
    isBundle: base !== undefined,
    blocks: base ? ['base', ...listOverrideNames(blocks)] : [],
    select: (selector, sharedBlock) => openOver(sharedBlock)(selector),
  }
}

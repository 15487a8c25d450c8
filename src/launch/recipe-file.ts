// A recipe file, and the variants that a selector picks from it.

import { type Place, refuse } from '../findings/finding.js'
import { count } from '../findings/text.js'
import { matcherOf } from '../keys/patterns.js'
import { carried, type Fields, highest, isMap, memoize, once, valueAt } from '../values.js'
import { type Content, parts } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import type { Path, Repeat } from '../yaml/values.js'

/** The values that one run of a recipe file sees. */
export interface Variant {
  /** Such as `override_fast` or `zip_override_caps[1]`. Empty in a file that is no bundle. */
  name: string
  values(): Fields
  /** Where a value is set: in the variant's block, or else in the base. */
  at(...path: Path): Place
}

export interface RecipeFile {
  path: string
  isBundle: boolean
  /** Fields that stand twice. The later one counts, as in PyYAML. */
  repeats: Repeat[]
  /** The names that a selector can give. */
  blocks: string[]
  /** Refuses a block whose lists cannot be zipped. */
  select(selector: string | undefined): Variant[]
}

type Block = Pick<Content, 'value' | 'at'>

const ZIP = 'zip_override_'

/** Mappings merge at every depth, null deletes, and all else replaces. */
function laidOver(base: unknown, override: Fields): Fields {
  const merged = new Map(Object.entries(isMap(base) ? base : {}))
  for (const [name, value] of Object.entries(override)) {
    if (value === null) merged.delete(name)
    else merged.set(name, isMap(value) ? laidOver(merged.get(name), value) : value)
  }
  return Object.fromEntries(merged)
}

/** Each list that is reached through mappings. */
function axesOf(value: unknown, path: Path = []): { path: Path; length: number }[] {
  if (Array.isArray(value)) return [{ path, length: value.length }]
  return isMap(value) ? Object.entries(value).flatMap(([name, inner]) => axesOf(inner, [...path, name])) : []
}

function sliceOf(value: unknown, index: number): unknown {
  if (Array.isArray(value)) return value[value.length === 1 ? 0 : index]
  if (!isMap(value)) return value
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, sliceOf(inner, index)]))
}

function zipLength({ value, at }: Block): number {
  const axes = axesOf(value)
  const longest = highest([1, ...axes.map(({ length }) => length)])
  const odd = axes.find(({ length }) => length !== 1 && length !== longest)
  if (!odd) return longest
  const message = `This list has ${count(odd.length, 'item')}, and its block has ${count(longest, 'variant')}.`
  refuse('invalid-value', at(...odd.path), message, 'Give it one item, or one for each variant.')
}

/** Where a path of a zipped block's variant stands: the index of its item goes in after the first list. */
function zippedPath(value: unknown, [step, ...rest]: Path, index: number): Path {
  if (Array.isArray(value)) return [value.length === 1 ? 0 : index, ...(step === undefined ? [] : [step]), ...rest]
  return step === undefined ? [] : [step, ...zippedPath(valueAt(value, step), rest, index)]
}

function bundleVariants(blocks: Map<string, Block>, base: Block): (name: string) => Variant[] {
  const variant = (name: string, override: () => unknown, at: Block['at']): Variant => {
    const laid = once(override)
    const values = once(() => {
      const own = laid()
      const merged = laidOver(base.value, isMap(own) ? own : {})
      return { ...merged, schema: merged.schema ?? blocks.get('schema')?.value }
    })
    return { name, values, at: (...path) => (valueAt(laid(), ...path) === undefined ? base.at : at)(...path) }
  }
  return memoize((name: string): Variant[] => {
    const block = blocks.get(name)
    if (!block) return []
    if (name === 'base') return [variant(name, () => ({}), base.at)]
    if (!name.startsWith(ZIP)) return [variant(name, () => block.value, block.at)]
    return Array.from({ length: zipLength(block) }, (_, index) =>
      variant(
        `${name}[${index}]`,
        () => sliceOf(block.value, index),
        (...path) => block.at(...zippedPath(block.value, path, index)),
      ),
    )
  })
}

/** Refuses a file that does not parse. Each top-level block is parsed apart, which bounds the memory. */
export function parseRecipeFile(source: Source): RecipeFile {
  const blocks = new Map<string, Block>()
  const lines = new Map<string, number>()
  const repeats: Repeat[] = []
  for (const part of parts(source, 'keys')) {
    const { name, line } = part
    const { value, at, repeats: inner } = part.read()
    const firstLine = lines.get(name)
    if (firstLine === undefined) lines.set(name, line)
    else repeats.push({ path: [name], firstLine, line })
    for (const repeat of inner) repeats.push({ ...repeat, path: [name, ...repeat.path] })
    blocks.set(name, { value, at: (...path) => carried(at(...path), 'key') })
  }
  const file = { path: source.file, repeats }
  const base = blocks.get('base')
  if (!base) {
    const whole: Variant = {
      name: '',
      values: once(() => Object.fromEntries(Array.from(blocks, ([name, { value }]) => [name, value]))),
      at: (top, ...path) => blocks.get(String(top))?.at(...path) ?? { file: source.file, line: 1 },
    }
    const all = [whole]
    return { ...file, isBundle: false, blocks: [], select: (selector) => (selector ? [] : all) }
  }

  const overrides = [...blocks.keys()].filter((name) => /^(?:zip_)?override_/.test(name))
  const isBlock = new Set(['base', ...overrides])
  const variantsOf = bundleVariants(blocks, base)
  const select = memoize((selector: string | undefined): Variant[] => {
    if (!selector) return (overrides.length > 0 ? overrides : ['base']).flatMap(variantsOf)
    const [, pattern = selector, index] = /^(.*)\[(\d+)\]$/s.exec(selector) ?? []
    const names = /[*?]/.test(pattern) ? overrides.filter(matcherOf(pattern, 'entry')) : [pattern]
    return names.flatMap((name) => {
      const variants = isBlock.has(name) ? variantsOf(name) : []
      if (index === undefined) return variants
      return name.startsWith(ZIP) ? (variants[Number(index)] ?? []) : []
    })
  })
  return { ...file, isBundle: true, blocks: [...isBlock], select }
}

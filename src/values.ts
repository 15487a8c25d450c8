import { createHash } from 'node:crypto'

export type Fields = Record<string, unknown>

export const isMap = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

export const asList = <T>(value: T | T[] | undefined): T[] =>
  value === undefined ? [] : Array.isArray(value) ? value : [value]

export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)]

export const ascending = (numbers: Iterable<number>): number[] => distinct(numbers).sort((a, b) => a - b)

// Spreading a list into Math.max overflows the stack on long lists.
export const highest = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), -Infinity)
export const lowest = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Infinity)
export const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0)

/** Looks up a name from a user's file, where `constructor` is a name like any other. */
export const lookUp = <T>(map: Record<string, T> | undefined, name: string): T | undefined =>
  map && Object.hasOwn(map, name) ? map[name] : undefined

/** The value at a path through maps and lists of a user's file. */
export const valueAt = (root: unknown, ...path: readonly (string | number)[]): unknown =>
  path.reduce<unknown>((value, step) => {
    if (Array.isArray(value)) return value[Number(step)]
    return isMap(value) ? lookUp(value, String(step)) : undefined
  }, root)

/** A copy without these fields, and without those that are null. */
export function carried<T extends object, Name extends keyof T = never>(map: T, ...except: Name[]): Omit<T, Name> {
  const copy = { ...map }
  for (const name of except) if (name in copy) delete copy[name]
  for (const name in copy) if (copy[name] === null) delete copy[name]
  return copy
}

/** Groups keep the order of first appearance. */
export function groupBy<T, K>(items: Iterable<T>, groupOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>()
  for (const item of items) {
    const name = groupOf(item)
    const group = groups.get(name)
    if (group) group.push(item)
    else groups.set(name, [item])
  }
  return groups
}

export const distinctBy = <T>(items: Iterable<T>, identity: (item: T) => unknown): T[] =>
  Array.from(groupBy(items, identity).values(), ([first]) => first)

/** Takes out pairs of the same identity, the earliest first, so that of repeats the last are left. */
export function withoutPairs<T>(
  [old, fresh]: [T[], T[]],
  identity: (item: T) => unknown,
  onPair?: (old: T, fresh: T) => void,
): [T[], T[]] {
  if (old.length === 0 || fresh.length === 0) return [old, fresh]
  const waiting = groupBy(old.toReversed(), identity)
  const unpaired = new Set(old)
  const left = fresh.filter((item) => {
    const partner = waiting.get(identity(item))?.pop()
    if (partner === undefined) return true
    unpaired.delete(partner)
    onPair?.(partner, item)
    return false
  })
  return [[...unpaired], left]
}

type Cache<K, V> = Pick<Map<K, V>, 'has' | 'get'> & { set(key: K, value: V): unknown }

export function memoize<K, V>(compute: (key: K) => V, known: Cache<K, V> = new Map()): (key: K) => V {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key))
    return known.get(key) as V
  }
}

export const memoizeWeakly = <K extends object, V>(compute: (key: K) => V): ((key: K) => V) =>
  memoize(compute, new WeakMap())

export function once<V>(compute: () => V): () => V {
  let known: { value: V } | undefined
  return () => {
    known ??= { value: compute() }
    return known.value
  }
}

export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

function sortedJson(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null'
  if (Array.isArray(value)) return `[${value.map(sortedJson).join(',')}]`
  let members = ''
  for (const name of Object.keys(value).sort()) {
    const member = (value as Fields)[name]
    if (member !== undefined) members += `${members && ','}${JSON.stringify(name)}:${sortedJson(member)}`
  }
  return `{${members}}`
}

/** Sorted names, no spaces, ASCII only. Stored results are keyed on hashes of this, so it must never change. */
export const canonicalJson = (value: unknown): string => sortedJson(value).replace(/[\u007f-\uffff]/g, unicodeEscape)

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

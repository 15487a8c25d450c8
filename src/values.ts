// Small helpers for plain data that every folder uses: lists, maps, caching, and stable JSON for hashes.

import { createHash } from 'node:crypto'

/** A YAML map or JSON object whose values have not been checked. */
export type Fields = Record<string, unknown>

/** Whether a value is a YAML map or JSON object, as opposed to a list, a scalar or null. */
export const isMap = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** For a field that may be absent, a single value, or a list. */
export function asList<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return []
  return Array.isArray(value) ? value : [value]
}

/** The items without repeats, in the order of their first appearance. */
export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)]

/** The numbers without repeats, from lowest to highest. */
export const distinctAscending = (numbers: Iterable<number>): number[] => distinct(numbers).sort((a, b) => a - b)

// `Math.max(...numbers)` overflows the stack on a long list, so these take one number at a time.
export const highest = (numbers: number[]): number => numbers.reduce((a, b) => Math.max(a, b), -Infinity)
export const lowest = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Infinity)

export const sum = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0)

/** Cuts a list into consecutive pieces of `size` items. The last may be shorter. */
export function chunk<T>(items: T[], size: number): T[][] {
  const pieces: T[][] = []
  for (let start = 0; start < items.length; start += size) pieces.push(items.slice(start, start + size))
  return pieces
}

/** Looks up a name that came from a user. Unlike `map[name]`, it finds nothing inherited, such as `constructor`. */
export const lookUp = <T>(map: Record<string, T> | undefined, name: string): T | undefined =>
  map && Object.hasOwn(map, name) ? map[name] : undefined

/** Follows field names and list indexes through unchecked data. Returns undefined if the path leads nowhere. */
export function valueAt(root: unknown, ...path: readonly (string | number)[]): unknown {
  let value = root
  for (const step of path) {
    if (Array.isArray(value)) value = value[Number(step)]
    else if (isMap(value)) value = lookUp(value, String(step))
    else return undefined
  }
  return value
}

/** Copies a map without its null fields, and without the fields that are named. */
export function omitNulls<T extends object, Name extends keyof T = never>(map: T, ...omitted: Name[]): Omit<T, Name> {
  const copy = { ...map }
  for (const name of omitted) {
    if (name in copy) delete copy[name]
  }
  for (const name in copy) {
    if (copy[name] === null) delete copy[name]
  }
  return copy
}

/** Groups the items that have the same key. Groups come in the order of their first item, and none is empty. */
export function groupBy<T, K>(items: Iterable<T>, getKey: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>()
  for (const item of items) {
    const key = getKey(item)
    const group = groups.get(key)
    if (group) group.push(item)
    else groups.set(key, [item])
  }
  return groups
}

/** Like `groupBy`, for items that can have several keys. An item goes into the group of each. */
export function groupByEach<T, K>(items: Iterable<T>, getKeys: (item: T) => K[]): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    for (const key of getKeys(item)) {
      const group = groups.get(key)
      if (group) group.push(item)
      else groups.set(key, [item])
    }
  }
  return groups
}

/** Of the items that have the same key, keeps the first. */
export const distinctBy = <T>(items: Iterable<T>, getKey: (item: T) => unknown): T[] =>
  Array.from(groupBy(items, getKey).values(), ([first]) => first)

/**
 * Pairs each new item with an old one that has the same key, and returns the old and the new items that are left.
 * Earlier items are paired first: of `[a, b]` and `[a, a]`, the `b` and the second `a` are left.
 */
export function removeMatchingPairs<T>(
  [oldItems, newItems]: [T[], T[]],
  getKey: (item: T) => unknown,
  onPair?: (oldItem: T, newItem: T) => void,
): [T[], T[]] {
  // Keys can be costly to compute, and here nothing could be paired.
  if (oldItems.length === 0 || newItems.length === 0) return [oldItems, newItems]
  // Reversed, so that `pop` takes the earliest.
  const candidatesByKey = groupBy(oldItems.toReversed(), getKey)
  const unpairedOld = new Set(oldItems)
  const unpairedNew: T[] = []
  for (const newItem of newItems) {
    const oldItem = candidatesByKey.get(getKey(newItem))?.pop()
    if (oldItem === undefined) {
      unpairedNew.push(newItem)
    } else {
      unpairedOld.delete(oldItem)
      onPair?.(oldItem, newItem)
    }
  }
  return [[...unpairedOld], unpairedNew]
}

/** A `Map` or a `WeakMap`. */
type Cache<K, V> = Pick<Map<K, V>, 'has' | 'get'> & { set(key: K, value: V): unknown }

/** Wraps a function so that it runs once for each argument. */
export function memoize<K, V>(compute: (key: K) => V, cache: Cache<K, V> = new Map()): (key: K) => V {
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key))
    return cache.get(key) as V
  }
}

/** Like `memoize`, but a result is freed with its argument. Use this for a cache that lives as long as its module. */
export const memoizeWeakly = <K extends object, V>(compute: (key: K) => V): ((key: K) => V) =>
  memoize(compute, new WeakMap())

/** Delays a computation until its result is first needed, and then keeps the result. */
export function once<V>(compute: () => V): () => V {
  let cached: { value: V } | undefined
  return () => {
    cached ??= { value: compute() }
    return cached.value
  }
}

/** Writes one UTF-16 code unit as JSON and YAML escape it: `é` becomes `\u00e9`. */
export const unicodeEscape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`

function stringifySorted(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null'
  if (Array.isArray(value)) return `[${value.map(stringifySorted).join(',')}]`
  let members = ''
  for (const name of Object.keys(value).sort()) {
    const member = (value as Fields)[name]
    if (member === undefined) continue
    if (members) members += ','
    members += `${JSON.stringify(name)}:${stringifySorted(member)}`
  }
  return `{${members}}`
}

/**
 * JSON that is the same for equal values: sorted field names, no spaces, and ASCII only.
 * Stored results are identified by hashes of this text, so its form must never change.
 */
export const canonicalJson = (value: unknown): string =>
  stringifySorted(value).replace(/[\u007f-\uffff]/g, unicodeEscape)

/** The hash as 64 hexadecimal digits. */
export const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

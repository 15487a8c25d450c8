// What changed inside a key's launch files.

import { type LaunchFile, usedVariants } from '../launch/launch-files.js'
import { leavesOf } from '../launch/recipe-facts.js'
import type { Variant } from '../launch/recipe-file.js'
import { readScript, usesVariable } from '../launch/script.js'
import type { Comparison } from '../revisions/revision.js'
import { asList, carried, distinct, groupBy, memoize, memoizeWeakly } from '../values.js'
import { type SettingChange, scriptChanges } from './script-changes.js'

export interface LaunchChange {
  path: string
  status: 'added' | 'removed' | 'changed'
  /** The file that served at the base, if it was another. */
  replaces?: string
  /** Of a file that can be read in both revisions. */
  changes?: SettingChange[]
  /** Whether a script has started, or stopped, to read each variable that a point may depend on. */
  reads?: { name: string; now: boolean }[]
  isCosmetic?: boolean
}

type Details = Pick<LaunchChange, 'changes' | 'reads' | 'isCosmetic'>

function fieldsOf(variant: Variant | undefined): Map<string, string> {
  const leaves = leavesOf(variant?.values() ?? {}).filter(([, value]) => value !== undefined)
  return new Map(
    leaves.map(([path, value]) => [path.join('.'), typeof value === 'string' ? value : JSON.stringify(value)]),
  )
}

function recipeChanges([before, after]: [Variant[], Variant[]]): SettingChange[] {
  const [old, fresh] = [groupBy(before, ({ name }) => name), groupBy(after, ({ name }) => name)]
  const names = distinct([...fresh.keys(), ...old.keys()])
  const all = names.flatMap((variant): (SettingChange & { variant?: string })[] => {
    if (!old.has(variant) || !fresh.has(variant)) {
      const sides = fresh.has(variant) ? { before: [], after: [''] } : { before: [''], after: [] }
      return [{ name: variant || 'the whole file', ...sides }]
    }
    const [was, is] = [fieldsOf(old.get(variant)?.[0]), fieldsOf(fresh.get(variant)?.[0])]
    return distinct([...is.keys(), ...was.keys()])
      .filter((name) => was.get(name) !== is.get(name))
      .map((name) => ({ name, before: asList(was.get(name)), after: asList(is.get(name)), variant }))
  })
  const kept = names.filter((name) => old.has(name) && fresh.has(name)).length
  return Array.from(
    groupBy(all, ({ name, before, after }) => JSON.stringify([name, before, after])).values(),
    (same) => ({
      ...carried(same[0], 'variant'),
      variants: same.length < kept ? same.flatMap(({ variant }) => variant ?? []) : undefined,
    }),
  )
}

async function scriptDetails({ base, head }: Comparison, basePath: string, path: string): Promise<Details> {
  const [before, after] = await Promise.all([readScript(base, basePath), readScript(head, path)])
  if (!before || !after || before.errors.length + after.errors.length > 0) return {}
  const reads = ['EP_SIZE', 'DP_ATTENTION']
    .map((name) => ({ name, now: usesVariable(after, name) }))
    .filter(({ name, now }) => now !== usesVariable(before, name))
  return { changes: scriptChanges(before, after), reads, isCosmetic: before.essence === after.essence }
}

/** A script is compared once, however many keys share it. */
export const launchChangesIn = memoizeWeakly((comparison: Comparison) => {
  const ofScript = memoize((basePath: string) => memoize((path: string) => scriptDetails(comparison, basePath, path)))
  return async (file: LaunchFile): Promise<LaunchChange> => {
    const { path, basePath, isScript } = file
    if (!path || !basePath) return { path: path ?? basePath ?? '', status: path ? 'added' : 'removed' }
    const variants = isScript ? undefined : await usedVariants(file, comparison)
    const details = isScript ? await ofScript(basePath)(path) : variants && { changes: recipeChanges(variants) }
    return { path, status: 'changed', replaces: basePath === path ? undefined : basePath, ...details }
  }
})

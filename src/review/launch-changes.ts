// What changed inside a key's launch files: the benchmark scripts and recipe files that its jobs run.

import { readUsedVariants } from '../launch/launch-file-comparison.js'
import type { LaunchFile } from '../launch/launch-files.js'
import { readScript, usesVariable } from '../launch/script.js'
import type { Comparison } from '../revisions/revision.js'
import { memoizeWeakly } from '../values.js'
import { listRecipeFileChanges } from './recipe-file-changes.js'
import { listScriptChanges, type SettingChange } from './script-changes.js'

export interface LaunchChange {
  path: string
  status: 'added' | 'removed' | 'changed'
  /** The file that the key ran at the base, if that was a different one. */
  replaces?: string
  /** The flags, variables or fields that differ. Absent unless both versions of the file can be parsed. */
  changes?: SettingChange[]
  /** The parallelism variables that a script has started to read (`now` is true), or has stopped reading. */
  reads?: { name: string; now: boolean }[]
  /** True if only a script's comments or layout changed. */
  isCosmetic?: boolean
}

/** The contents are compared only for a script, or for a YAML file with at least one selector. */
export type ComparedFile = Pick<LaunchFile, 'path' | 'basePath' | 'isScript' | 'selectors'>

type Revisions = Pick<Comparison, 'base' | 'head'>
type ChangeDetails = Pick<LaunchChange, 'changes' | 'reads' | 'isCosmetic'>

/** A row's `ep` and `dp-attn` reach the script through these, and have no effect if the script does not read them. */
const PARALLELISM_VARIABLES = ['EP_SIZE', 'DP_ATTENTION']

async function compareScripts({ base, head }: Revisions, basePath: string, headPath: string): Promise<ChangeDetails> {
  const [before, after] = await Promise.all([readScript(base, basePath), readScript(head, headPath)])
  if (!before || !after || before.errors.length > 0 || after.errors.length > 0) return {}

  const reads: LaunchChange['reads'] = []
  for (const name of PARALLELISM_VARIABLES) {
    const isReadNow = usesVariable(after, name)
    if (isReadNow !== usesVariable(before, name)) reads.push({ name, now: isReadNow })
  }
  return {
    changes: listScriptChanges(before, after),
    reads,
    isCosmetic: before.normalizedText === after.normalizedText,
  }
}

async function compareRecipeFiles(revisions: Revisions, file: ComparedFile): Promise<ChangeDetails> {
  const variants = await readUsedVariants(file, revisions)
  if (!variants) return {}
  const [before, after] = variants
  return { changes: listRecipeFileChanges(before, after) }
}

/** Describes how one launch file differs between two revisions. */
export async function compareLaunchFile(file: ComparedFile, revisions: Revisions): Promise<LaunchChange> {
  const { path, basePath } = file
  if (!path) return { path: basePath ?? '', status: 'removed' }
  if (!basePath) return { path, status: 'added' }
  let details: ChangeDetails = {}
  if (file.isScript) details = await compareScripts(revisions, basePath, path)
  else if (file.selectors.length > 0) details = await compareRecipeFiles(revisions, file)
  return { path, status: 'changed', replaces: basePath === path ? undefined : basePath, ...details }
}

/** Returns `compareLaunchFile` for one change. Many keys share a script, so each pair of scripts is compared once. */
export const createLaunchFileComparer = memoizeWeakly((comparison: Comparison) => {
  const scriptChanges = new Map<string, Promise<LaunchChange>>()
  return (file: LaunchFile): Promise<LaunchChange> => {
    if (!file.isScript) return compareLaunchFile(file, comparison)
    const paths = JSON.stringify([file.basePath, file.path])
    const change = scriptChanges.get(paths) ?? compareLaunchFile(file, comparison)
    scriptChanges.set(paths, change)
    return change
  }
})

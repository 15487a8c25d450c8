// What a launch file sets: a script's flags and variables, or the main fields of a recipe file.
// A new key or a new file has no earlier version to compare with, so the review lists these instead.

import type { LaunchFile } from '../launch/launch-files.js'
import type { Variant } from '../launch/recipe-file.js'
import { pickVariants } from '../launch/recipe-references.js'
import { readScript } from '../launch/script.js'
import type { Script } from '../launch/script-facts.js'
import type { Revision } from '../revisions/revision.js'
import { distinct, distinctBy, groupBy } from '../values.js'
import { flattenVariant } from './recipe-file-changes.js'
import { toSingleLine } from './script-changes.js'

export interface Setting {
  /** In a recipe file, the dotted name of the mapping that holds the field. In a script, `flags` or `variables`. */
  section: string
  /** Such as `--port 8000`, `LEVEL=2` or `max-num-seqs: 32`. */
  text: string
}

/** The settings of one script, or of one variant of a recipe file. */
export interface LaunchSettings {
  path: string
  isScript: boolean
  /** Empty for a script, and for a recipe file that has no variants. */
  variant: string
  /** A function, because a large plan has no room to show the settings of most keys. */
  list(): Setting[]
}

/** The fields that decide what is measured. Environment variables, time limits and Slurm's options are left out. */
const MAIN_RECIPE_FIELDS = [
  /^(?:model|resources)\./,
  /^(?:engine|(?:engine|frontend|backend)\.type)$/,
  /^backend\.\w+_config\./,
  /^roles\.\w+\.(?!env)/,
  /^benchmark\.(?:type|isl|osl|concurrencies)$/,
]

/** Values that only prepare a variable or keep a process id, and tell a reviewer nothing. */
const BOOKKEEPING_VALUES = ['', '()', '$!']

function listScriptSettings({ options }: Script): Setting[] {
  const flags: Setting[] = []
  const variables: Setting[] = []
  // A name that is set in several branches has its values side by side.
  for (const { name, value } of [...groupBy(options, (option) => option.name).values()].flat()) {
    // A variable without a value holds flags, and those are options of their own.
    if (value === undefined) continue
    const text = toSingleLine(value)
    if (name.startsWith('-')) flags.push({ section: 'flags', text: `${name} ${text}`.trimEnd() })
    else if (!BOOKKEEPING_VALUES.includes(text)) variables.push({ section: 'variables', text: `${name}=${text}` })
  }
  return distinctBy([...flags, ...variables], ({ text }) => text)
}

function listMainFields(variant: Variant): Setting[] {
  const mainFields = [...flattenVariant(variant)].filter(([name]) =>
    MAIN_RECIPE_FIELDS.some((field) => field.test(name)),
  )
  return mainFields.map(([name, value]) => {
    const lastDot = name.lastIndexOf('.')
    return { section: lastDot < 0 ? name : name.slice(0, lastDot), text: `${name.slice(lastDot + 1)}: ${value}` }
  })
}

/** One item for a script, one for each variant that the key uses of a recipe file, and none if it cannot be read. */
async function readFileSettings(file: LaunchFile, revision: Revision): Promise<LaunchSettings[]> {
  const { path, isScript, selectors } = file
  if (!path) return []
  if (isScript) {
    const script = await readScript(revision, path)
    return script ? [{ path, isScript, variant: '', list: () => listScriptSettings(script) }] : []
  }
  const picked = await Promise.all(selectors.map((selector) => pickVariants(revision, { path, selector })))
  return distinct(picked.flatMap(({ variants }) => variants)).map((variant) => ({
    path,
    isScript,
    variant: variant.name,
    list: () => listMainFields(variant),
  }))
}

/** Leaves out shared blocks, which say nothing about one key. */
export async function readLaunchSettings(files: LaunchFile[], revision: Revision): Promise<LaunchSettings[]> {
  const ownFiles = distinctBy(
    files.filter((file) => !file.isSharedBlock),
    ({ path }) => path,
  )
  const settings = await Promise.all(ownFiles.map((file) => readFileSettings(file, revision)))
  return settings.flat()
}

// The recipe files that rows name, each read once.

import { join } from 'node:path/posix'
import { type Finding, faultsOrRethrow, type Place } from '../findings/finding.js'
import type { Recipe } from '../keys/recipe.js'
import { readSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { memoize, memoizeWeakly } from '../values.js'
import type { Path } from '../yaml/values.js'
import { parseRecipeFile, type RecipeFile, type Variant } from './recipe-file.js'

/** `file:selector`, and the field that has it. */
export interface RecipeRef {
  /** From the repository's root. */
  path: string
  selector?: string
  isForEvals: boolean
  /** Whether a row's field names it, and not a worker's setting. */
  isField: boolean
  at(): Place
}

/** A file that is absent has neither `file` nor `faults`. */
export interface Picked {
  file?: RecipeFile
  variants: Variant[]
  /** Why a file that is there cannot be read. */
  faults: Finding[]
}

const SETTING = /^(EVAL_)?CONFIG_FILE=(.+)$/

export const projectPath = (root: string, name: string): string => join(name.startsWith(`${root}/`) ? '.' : root, name)

export function recipeRefs({ fields, row }: Recipe, root: string): RecipeRef[] {
  const ref = (text: string, isForEvals: boolean, ...field: Path): RecipeRef => {
    const [file = '', ...selector] = text.split(':')
    const at = (): Place => row.at(...field)
    return { path: projectPath(root, file), selector: selector.join(':'), isForEvals, isField: field.length === 1, at }
  }
  const ofSettings = (['prefill', 'decode'] as const).flatMap((side) =>
    (fields[side]?.['additional-settings'] ?? []).flatMap((setting, index) => {
      const [, ofEvals, file] = SETTING.exec(setting) ?? []
      const path = file?.replace(/^recipes\//, 'benchmarks/multi_node/srt-slurm-recipes/')
      return path ? ref(path, Boolean(ofEvals), row.hasOneWorker ? 'worker' : side, 'additional-settings', index) : []
    }),
  )
  const ofFields = (['srt-recipe', 'eval-srt-recipe'] as const).flatMap((field) => {
    const text = fields[field]
    return text ? ref(text, field === 'eval-srt-recipe', field) : []
  })
  return [...ofSettings, ...ofFields]
}

const filesIn = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<RecipeFile | undefined> => {
    // On a disk, a row could else name any file of the machine.
    const source = /^(?:\.\.)?\//.test(path) ? undefined : await readSource(revision, path)
    return source && parseRecipeFile(source)
  }),
)

export async function pickVariants(
  revision: Revision,
  { path, selector }: Pick<RecipeRef, 'path' | 'selector'>,
): Promise<Picked> {
  try {
    const file = await filesIn(revision)(path)
    return { file, variants: file?.select(selector) ?? [], faults: [] }
  } catch (thrown) {
    return { variants: [], faults: faultsOrRethrow(thrown) }
  }
}

/** Those of `llmd` frameworks lie elsewhere, under the same names. */
export const hasOwnRecipeFiles = ({ fields }: Recipe): boolean =>
  Boolean(fields['srt-recipe']) || !fields.framework.includes('llmd')

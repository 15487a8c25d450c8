// Finds the recipe files that a row of a config key refers to, and reads each file once.
// A row refers to one in its `srt-recipe` field, or with `CONFIG_FILE=` among a worker's `additional-settings`.

import { join } from 'node:path/posix'
import { type Finding, findingsOrRethrow, type Place } from '../findings/finding.js'
import type { Recipe } from '../keys/recipe.js'
import { readSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { memoize, memoizeWeakly } from '../values.js'
import type { FieldPath } from '../yaml/values.js'
import { parseRecipeFile, type RecipeFile, type Variant } from './recipe-file.js'

/** A row's reference to a recipe file, written as `file.yaml` or `file.yaml:selector`. */
export interface RecipeFileReference {
  /** From the repository's root. */
  path: string
  /** Picks variants from a bundle. */
  selector?: string
  /** Where the shared block is over which the file is laid. The repository need not have it. */
  sharedBlockPath?: string
  /** Whether the file is for the row's eval jobs. */
  isForEvals: boolean
  /** Whether it is in a field of the row, and not in a worker's `additional-settings`. */
  isField: boolean
  /** Where the reference is written. */
  at(): Place
}

/** What a reference leads to. If the file is missing, there is neither a file nor an error. */
export interface PickedVariants {
  file?: RecipeFile
  variants: Variant[]
  /** Why a file that exists cannot be read. */
  errors: Finding[]
}

/** `CONFIG_FILE=recipes/a.yaml` or `EVAL_CONFIG_FILE=...`. Captures `EVAL_` and the reference. */
const CONFIG_FILE_SETTING = /^(EVAL_)?CONFIG_FILE=(.+)$/
/** Where the repository keeps the files that `CONFIG_FILE` names as `recipes/...`. */
export const RECIPE_FOLDER = 'benchmarks/multi_node/srt-slurm-recipes/'
/** A path that starts with `/` or `../`. */
const OUTSIDE_REPOSITORY = /^(?:\.\.)?\//

/** The repository path of a name that is relative to the project's root, or that already starts with that root. */
export function toRepositoryPath(root: string, name: string): string {
  return join(name.startsWith(`${root}/`) ? '.' : root, name)
}

/** The folder of the shared blocks, which hold what all recipe files of one kind of row have in common. */
export const sharedBlockFolder = (root: string): string => join(root, 'configs/srt-recipes')

/** Every reference to a recipe file in a recipe's row: the workers' first, then the row's own. */
export function listRecipeFileReferences({ fields, row, config, shape }: Recipe, root: string): RecipeFileReference[] {
  const sharedBlockName = config.layout.sharedBlocks[shape]
  const references: RecipeFileReference[] = []
  const addReference = (text: string, isForEvals: boolean, fieldPath: FieldPath): void => {
    const [file = '', ...selectorParts] = text.split(':')
    references.push({
      path: toRepositoryPath(root, file),
      selector: selectorParts.join(':'),
      sharedBlockPath: sharedBlockName && join(sharedBlockFolder(root), sharedBlockName),
      isForEvals,
      isField: fieldPath.length === 1,
      at: () => row.at(...fieldPath),
    })
  }

  for (const role of ['prefill', 'decode'] as const) {
    for (const [index, setting] of (fields[role]?.['additional-settings'] ?? []).entries()) {
      const [, evalPrefix, text] = CONFIG_FILE_SETTING.exec(setting) ?? []
      if (!text) continue
      const fieldPath = [row.hasSoleWorker ? 'worker' : role, 'additional-settings', index]
      addReference(text.replace(/^recipes\//, RECIPE_FOLDER), Boolean(evalPrefix), fieldPath)
    }
  }
  for (const field of ['srt-recipe', 'eval-srt-recipe'] as const) {
    const text = fields[field]
    if (text) addReference(text, field === 'eval-srt-recipe', [field])
  }
  return references
}

/** One cache for each revision, so that a file is parsed once however many rows refer to it. */
const getRecipeFileReader = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<RecipeFile | undefined> => {
    // In a working tree, a row could otherwise make us read any file on the machine.
    if (OUTSIDE_REPOSITORY.test(path)) return undefined
    const source = await readSource(revision, path)
    return source && parseRecipeFile(source)
  }),
)

/** Reads the file that a reference names, and picks its variants. A file's errors are returned, not thrown. */
export async function pickVariants(
  revision: Revision,
  { path, selector, sharedBlockPath }: Pick<RecipeFileReference, 'path' | 'selector' | 'sharedBlockPath'>,
): Promise<PickedVariants> {
  try {
    const read = getRecipeFileReader(revision)
    const [file, sharedFile] = await Promise.all([read(path), sharedBlockPath ? read(sharedBlockPath) : undefined])
    const sharedBlock = sharedFile?.select(undefined)[0]
    return { file, variants: file?.select(selector, sharedBlock) ?? [], errors: [] }
  } catch (thrown) {
    return { variants: [], errors: findingsOrRethrow(thrown) }
  }
}

/** Whether a recipe's references lead to its real files. `llmd` frameworks use `CONFIG_FILE` for files kept elsewhere. */
export function hasResolvableRecipeFiles({ fields }: Recipe): boolean {
  return Boolean(fields['srt-recipe']) || !fields.framework.includes('llmd')
}

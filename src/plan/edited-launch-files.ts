// Finds the launch files that a change has edited under a key's old points. Points that are appended to those would
// be measured in another way than the rest of their curve.

import { hashVariant, readUsedVariants } from '../launch/launch-file-comparison.js'
import type { LaunchFile } from '../launch/launch-files.js'
import type { Change } from './change.js'

/** A recipe file may gain a variant for the new points, and leave those of the old points as they are. */
async function altersOldPoints(file: LaunchFile, { comparison }: Change): Promise<boolean> {
  if (!file.isEdited) return false
  const variants = file.isScript ? undefined : await readUsedVariants(file, comparison)
  if (!variants) return true
  const [before, after] = variants
  const hashesAfter = new Set(after.map(hashVariant))
  return before.some((variant) => !hashesAfter.has(hashVariant(variant)))
}

export async function findEditedFilesOfOldPoints(keys: string[], change: Change): Promise<LaunchFile[]> {
  const files = keys.flatMap((key) => change.launchFiles.forRecipes(change.keyChanges.recipesAtBase(key)))
  const verdicts = await Promise.all(files.map((file) => altersOldPoints(file, change)))
  return files.filter((_, index) => verdicts[index])
}

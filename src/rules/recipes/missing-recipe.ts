// Catches a row that names a recipe file that does not exist, a selector that picks no variant from it, or a
// single-node point that does not fit exactly one variant.
// The job would wait for its nodes, take them, and only then fail.

import { basename, dirname } from 'node:path/posix'
import type { Report } from '../../findings/finding.js'
import { isOneEditAway, say, suggestIfTypo } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { findLauncherEdits } from '../../launch/launcher-edits.js'
import type { RecipeFile } from '../../launch/recipe-file.js'
import type { RecipeFileReference } from '../../launch/recipe-references.js'
import { findUnfitPoints } from '../../launch/variant-fit.js'
import { normalizeYamlName } from '../../project/locations.js'
import type { Revision } from '../../revisions/revision.js'
import { distinct, distinctBy, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { listRecipeFileUses, type RecipeFileUse } from './in-scope.js'

async function isMissing(use: RecipeFileUse, catalogue: Catalogue): Promise<boolean> {
  const { recipe, ref, file, errors, existedInBase } = use
  // `recipe-syntax` reports a file that cannot be read, and `missing-script` a file that this change deletes.
  if (file || errors.length > 0 || existedInBase) return false
  if (ref.isField) return true
  // A `CONFIG_FILE` with no folder is looked up by the launcher, and one whose folder is absent is in another repository.
  const folder = dirname(ref.path)
  if (folder === catalogue.locations.root || !catalogue.revision.has(folder)) return false
  return !(await findLauncherEdits(recipe.fields.runner, catalogue).copiesFileTo(ref.path))
}

/** Suggests only a name that is one typo away. A name that differs by a word is another topology. */
function suggestFileName(path: string, revision: Revision): string {
  const wantedName = normalizeYamlName(basename(path))
  const similarName = revision.list(dirname(path)).find((name) => isOneEditAway(normalizeYamlName(name), wantedName))
  return similarName ? say`Did you mean ${similarName}? ` : ''
}

/** One report for each key and folder. */
async function* reportMissingFiles(uses: RecipeFileUse[], catalogue: Catalogue): AsyncIterable<Report> {
  const areMissing = await Promise.all(uses.map((use) => isMissing(use, catalogue)))
  const missing = uses.filter((_, index) => areMissing[index])
  const byKeyAndFolder = groupBy(missing, ({ recipe, ref }) => JSON.stringify([recipe.config.key, dirname(ref.path)]))
  for (const usesInFolder of byKeyAndFolder.values()) {
    const { ref } = usesInFolder[0]
    const names = distinct(usesInFolder.map((use) => basename(use.ref.path)))
    const message = say`${dirname(ref.path)} has no ${names}, so the job will fail once it has its nodes.`
    const fix = `${suggestFileName(ref.path, catalogue.revision)}Correct the name, or add the file.`
    yield report(ref.at(), message, fix, { group: 'file' })
  }
}

/** A selector is a block's name and an optional index, as in `zip_override_tp[2]`. Says which part is wrong. */
function explainSelector(selector: string, file: RecipeFile): string {
  const [block = ''] = selector.split('[')
  if (!file.blocks.includes(block)) return suggestIfTypo(block, file.blocks) || say`It has ${file.blocks}. `
  if (!block.startsWith('zip_')) return say`Only a ${'zip_override_'} block has an index. `
  return say`Its indexes run from 0 to ${file.select(block).length - 1}. `
}

function reportUnmatchedSelector(ref: RecipeFileReference, file: RecipeFile): Report {
  const selector = ref.selector ?? ''
  if (!file.isBundle) {
    const message = say`${file.path} has no ${'base'}, so ${selector} selects nothing.`
    return report(ref.at(), message, 'Remove the selector, or name another file.', { group: 'no-variants' })
  }
  const message = say`${selector} matches no variant of ${file.path}.`
  const fix = `${explainSelector(selector, file)}Correct it, or add the variant.`
  return report(ref.at(), message, fix, { group: 'selector' })
}

function* reportUnfitPoints({ recipe, ref, variants }: RecipeFileUse): Iterable<Report> {
  // An eval runs at only some of the row's concurrencies.
  if (ref.isForEvals) return
  const { withoutVariant, withTwinVariants } = findUnfitPoints(recipe, variants)
  if (withoutVariant.length > 0) {
    const message = say`No variant of ${ref.path} fits this row at concurrency ${withoutVariant.map(String)}, so the job will fail.`
    const fix = say`Add a variant with that ${'benchmark.env.CONC'}, or remove the point.`
    yield report(ref.at(), message, fix, { group: 'point-without-variant' })
  }
  const [twins] = withTwinVariants
  if (twins) {
    const message = say`${twins.names} of ${ref.path} fit this row at concurrency ${String(twins.conc)} alike, so the job will fail.`
    yield report(ref.at(), message, 'Keep one of them, or name one with a selector.', { group: 'point-with-twins' })
  }
}

export const missingRecipe = warning({
  name: 'missing-recipe',
  about:
    'A recipe file is absent, a selector matches nothing in it, or a single-node point does not fit exactly one of its variants.',
  except:
    'a `CONFIG_FILE` that has no folder, whose folder is absent too, or that a launcher copies into place with `cp`, and `llmd` frameworks',
  needsValidPlan: true,
  stopsJob: true,
  async *check(scope) {
    const uses = await listRecipeFileUses(scope)
    yield* reportMissingFiles(uses, scope.catalogue)

    const withoutVariants = distinctBy(
      uses.filter(({ variants }) => variants.length === 0),
      ({ recipe, ref }) => JSON.stringify([recipe.config.key, ref.path, ref.selector]),
    )
    for (const { ref, file } of withoutVariants) {
      if (file) yield reportUnmatchedSelector(ref, file)
    }
    for (const use of uses) yield* reportUnfitPoints(use)
  },
})

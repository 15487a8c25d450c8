import { basename, dirname } from 'node:path/posix'
import { isOneEdit, say, suggestSlip } from '../../findings/text.js'
import type { RecipeFile } from '../../launch/recipe-file.js'
import { meantName } from '../../project/locations.js'
import { distinct, distinctBy, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { recipeFileUses } from './in-scope.js'

/** Why a selector picks nothing from a file that could be read. */
function unmatched(file: RecipeFile, selector: string): [string, string] {
  if (!file.isBundle)
    return [
      say`${file.path} has no ${'base'}, so ${selector} selects nothing.`,
      'Remove the selector, or name another file.',
    ]
  const [block = ''] = selector.split('[')
  const last = file.blocks.includes(block) ? file.select(block).length - 1 : undefined
  const ofIndex = block.startsWith('zip_')
    ? say`Its indexes run from 0 to ${last ?? 0}. `
    : say`Only a ${'zip_override_'} block has an index. `
  const hint = last === undefined ? suggestSlip(block, file.blocks) || say`It has ${file.blocks}. ` : ofIndex
  return [say`${selector} matches no variant of ${file.path}.`, `${hint}Correct it, or add the variant.`]
}

export const missingRecipe = warning({
  name: 'missing-recipe',
  about: 'A recipe file is absent, or a selector matches nothing in it.',
  except: 'a `CONFIG_FILE` whose folder is absent too, since it lives in another repository, and `llmd` frameworks',
  waits: true,
  async *check(scope) {
    const { revision } = scope.catalogue
    const uses = await recipeFileUses(scope)
    // One that the base had is `missing-script`.
    const absent = uses.filter(
      ({ ref, file, faults, wasThere }) =>
        !file && faults.length === 0 && !wasThere && (ref.isField || revision.has(dirname(ref.path))),
    )
    for (const own of groupBy(absent, ({ recipe, ref }) => `${recipe.config.key}\0${dirname(ref.path)}`).values()) {
      const [{ ref }] = own
      const names = distinct(own.map((use) => basename(use.ref.path)))
      const message = say`${dirname(ref.path)} has no ${names}, so the job will fail once it has its nodes.`
      // Neighbours differ by a word that means another topology, so only a slip is suggested.
      const near = revision
        .list(dirname(ref.path))
        .find((name) => isOneEdit(meantName(name), meantName(basename(ref.path))))
      const hint = near ? say`Did you mean ${near}? ` : ''
      yield report(ref.at(), message, `${hint}Correct the name, or add the file.`)
    }
    const empty = uses.filter(({ variants }) => variants.length === 0)
    for (const { ref, file } of distinctBy(empty, ({ recipe, ref }) =>
      [recipe.config.key, ref.path, ref.selector].join('\0'),
    ))
      if (file) yield report(ref.at(), ...unmatched(file, ref.selector ?? ''))
  },
})

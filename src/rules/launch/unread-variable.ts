import { readLoosely } from '../../files/source.js'
import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Recipe } from '../../jobs/recipe.js'
import { type LaunchFile, launchFilesOf } from '../../launch/launch-files.js'
import { readsVariable } from '../../review/script.js'
import { report, warning } from '../rule.js'

const VARIABLES = [
  { field: 'ep', name: 'EP_SIZE', isSet: ({ fields }: Recipe) => (fields.ep ?? 1) > 1 },
  { field: 'dp-attn', name: 'DP_ATTENTION', isSet: ({ fields }: Recipe) => fields['dp-attn'] },
] as const

export const unreadVariable = warning({
  name: 'unread-variable',
  about: 'New points set `ep` or `dp-attn`, and their script never reads it.',
  waits: true,
  async *check({ newPoints, catalogue }) {
    const ofScript = async ({ path, isScript, recipes }: LaunchFile): Promise<Report[]> => {
      if (!path || !isScript || !VARIABLES.some(({ isSet }) => recipes.some(isSet))) return []
      const script = (await readLoosely(catalogue.revision, path)) ?? ''
      return VARIABLES.flatMap(({ field, name, isSet }) => {
        const recipe = recipes.find(isSet)
        if (!recipe || readsVariable(script, name)) return []
        const message = say`Points set ${field}, and ${path} never reads ${name}: they would measure the same as without it.`
        return report(recipe.row.at(field), message, 'Pass it to the server in the script, or drop the points.')
      })
    }
    yield* (await Promise.all(launchFilesOf(newPoints, catalogue).map(ofScript))).flat()
  },
})

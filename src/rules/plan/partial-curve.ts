// Catches a plan that runs some of a curve's keys and not the others. The dashboard replaces a whole curve with the
// newest run, so publishing that plan's results would remove the other keys' points.

import type { Place } from '../../findings/finding.js'
import { count, say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { type Curve, describeCurve, getCurveId, getRecipeCurve, normalizeName, type Setup } from '../../keys/curve.js'
import { subtractPoints } from '../../keys/points.js'
import type { Recipe } from '../../keys/recipe.js'
import { peekField } from '../../launch/peek-field.js'
import { isAppendOnly } from '../../plan/append-only.js'
import type { Change } from '../../plan/change.js'
import type { Plan } from '../../plan/plan.js'
import { distinct, distinctBy, groupBy, sum } from '../../values.js'
import { report, warning } from '../rule.js'

/** The field of a key that gives each part of its curves' setup. */
const SETUP_FIELDS: [part: keyof Setup, field: string][] = [
  ['model', 'model-prefix'],
  ['hardware', 'runner'],
  ['framework', 'framework'],
  ['precision', 'precision'],
]

const getKey = ({ config }: Recipe): string => config.key
const getRecipeCurveId = (recipe: Recipe): string => getCurveId(getRecipeCurve(recipe))

/** The rows that the plan benchmarks. Video results are not drawn as curves. */
function listBenchmarkedRecipes({ drafts }: Plan): Recipe[] {
  const recipes = drafts.filter((draft) => !draft.eval).map(({ recipe }) => recipe)
  return distinct(recipes).filter(({ shape }) => shape !== 'video')
}

/** The keys that may be on one of the curves, going by their text alone. Parsing every key would be slow. */
function listCandidateKeys(catalogue: Catalogue, curves: Curve[]): string[] {
  const setups = distinctBy(curves, (curve) => SETUP_FIELDS.map(([part]) => curve[part]).join('\n'))
  return catalogue.filterKeysByText((text) => {
    let matching = setups
    for (const [part, field] of SETUP_FIELDS) {
      const written = peekField(text, field)
      if (written === undefined) continue
      const name = normalizeName(part, written)
      matching = matching.filter((setup) => setup[part] === name)
      if (matching.length === 0) return false
    }
    return true
  })
}

/**
 * A key's published points: those of the base. A curve that the change takes the key off is left out, since the
 * author means its points to go.
 */
function listPublishedRecipes(key: string, { catalogue, keyChanges }: Change): Recipe[] {
  const { recipes } = catalogue.expand(key)
  const diff = keyChanges.keys.get(key)
  if (!diff) return recipes
  const curvesAtHead = new Set(recipes.map(getRecipeCurveId))
  return diff.before.filter((recipe) => curvesAtHead.has(getRecipeCurveId(recipe)))
}

/** The entry that selects the recipe's key, or else the key. */
function locateSelection({ config }: Recipe, { selections }: Plan): Place {
  const entry = selections.find(({ keys }) => keys.includes(config.key))?.entry
  const { file, line } = entry ? entry.content.at('config-keys') : config.at()
  return { file, line }
}

export const partialCurve = warning({
  name: 'partial-curve',
  about: 'The plan runs only some keys of a curve, so publishing it would remove the points of the others.',
  except: '`append-only` entries, and keys that the base lacks',
  needsValidPlan: true,
  *check({ change, plan, catalogue }) {
    if (!change || !plan || plan.selections.some(isAppendOnly)) return
    const runningByCurve = groupBy(listBenchmarkedRecipes(plan), getRecipeCurveId)
    if (runningByCurve.size === 0) return

    const curves = Array.from(runningByCurve.values(), ([first]) => getRecipeCurve(first))
    const published = listCandidateKeys(catalogue, curves).flatMap((key) => listPublishedRecipes(key, change))
    const publishedByCurve = groupBy(published, getRecipeCurveId)

    for (const [curveId, running] of runningByCurve) {
      const runningKeys = new Set(running.map(getKey))
      const idle = (publishedByCurve.get(curveId) ?? []).filter((recipe) => !runningKeys.has(getKey(recipe)))
      if (idle.length === 0) continue

      const idleKeys = distinct(idle.map(getKey))
      const pointCount = sum(subtractPoints(idle, []).map(({ concs }) => concs.length))
      const curveName = describeCurve(getRecipeCurve(running[0]))
      const message = [
        say`The plan runs only a part of the curve ${curveName}, which the dashboard replaces as a whole.`,
        `Publishing it would remove the ${count(pointCount, 'point')} of ${say`${idleKeys}`}.`,
      ].join(' ')
      const those = idleKeys.length === 1 ? 'that key' : 'those keys'
      const fix = `Name ${those} in a changelog entry too, use ${say`${'append-only'}`} if you only add points, or retire ${those}.`
      yield report(locateSelection(running[0], plan), message, fix, { group: curveId })
    }
  },
})

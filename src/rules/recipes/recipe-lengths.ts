import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import { factsOf, type RecipeFacts } from '../../launch/recipe-facts.js'
import { carried } from '../../values.js'
import { report, warning } from '../rule.js'
import { againstRows, placeIn, variantsInScope } from './in-scope.js'

function tooShort({ roles }: RecipeFacts, isl: number, osl: number, recipe: Recipe | undefined): Report[] {
  return roles.flatMap(({ name, contextLength: fact }) => {
    const needed = name === 'prefill' ? isl : isl + osl
    if (!fact || fact.value >= needed) return []
    const message = say`${fact.name} is ${fact.value}, and a request needs ${needed} tokens, so the server will refuse the longest.`
    return report(placeIn(fact, recipe), message, say`Raise it to at least ${needed}.`)
  })
}

export const recipeLengths = warning({
  name: 'recipe-lengths',
  about: "A recipe file's `benchmark.isl` or `osl` is not the row's, or its context length is too short for them.",
  async *check(scope) {
    yield* await againstRows(scope, (facts, { recipe, ref }) => {
      const { isl, osl } = recipe.fields
      if (isl === undefined) return []
      const others = (ref.isForEvals ? [] : (['isl', 'osl'] as const)).flatMap((name) => {
        const [fact, own = 0] = [facts[name], recipe.fields[name]]
        if (!fact || fact.value === own) return []
        const message = say`${name} is ${fact.value} here, and ${own} on the row. The file is what runs, so the results will be filed under the wrong length.`
        return report(placeIn(fact, recipe), message, 'Make the two the same, or name another file.')
      })
      return others.length > 0 ? others : tooShort(facts, isl, osl, recipe)
    }).then((found) => found.map((one) => carried(one, 'use')))
    for (const { variant, recipe } of await variantsInScope(scope)) {
      const facts = factsOf(variant)
      if (!recipe && facts.isl && facts.osl) yield* tooShort(facts, facts.isl.value, facts.osl.value, undefined)
    }
  },
})

import { say } from '../../findings/text.js'
import { bucketOf } from '../../keys/recipe.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

export const unusualLength = warning({
  name: 'unusual-length',
  about: 'A length is neither 1k1k nor 8k1k.',
  *check(scope) {
    for (const recipe of recipesByKey(scope).flatMap((recipes) => distinctBy(recipes, bucketOf))) {
      if (recipe.row.type !== 'fixed-seq-len' || ['1k1k', '8k1k'].includes(bucketOf(recipe))) continue
      const fix = say`Its jobs are in ${'matrix'} and ${'jobs-by-kind'}. Use those, or give its ${'search-space-config'} bucket a job.`
      yield report(recipe.row.at(), say`The length ${bucketOf(recipe)} is neither 1k1k nor 8k1k.`, fix)
    }
  },
})

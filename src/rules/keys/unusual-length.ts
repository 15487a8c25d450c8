// Catches input and output lengths other than 1k1k (1,024 tokens in and out) and 8k1k.
// A workflow that has one job for each of those two lists would never run the others, and still end green.

import { say } from '../../findings/text.js'
import { getBucketName } from '../../keys/recipe.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

const USUAL_LENGTHS = ['1k1k', '8k1k']

export const unusualLength = warning({
  name: 'unusual-length',
  about: 'A length is neither 1k1k nor 8k1k.',
  *check(scope) {
    for (const recipes of recipesByKey(scope)) {
      // One report for each key and length.
      for (const recipe of distinctBy(recipes, getBucketName)) {
        const length = getBucketName(recipe)
        if (recipe.row.type !== 'fixed-seq-len' || USUAL_LENGTHS.includes(length)) continue
        const fix = say`Its jobs are in ${'matrix'} and ${'jobs-by-kind'}. Use those, or give its ${'search-space-config'} bucket a job.`
        yield report(recipe.row.at(), say`The length ${length} is neither 1k1k nor 8k1k.`, fix)
      }
    }
  },
})

// Catches a disaggregated row that does not name the library that moves its KV cache from prefill to decode workers.
// Its results would be published without a fact that readers need in order to compare them.

import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

export const missingKvTransfer = warning({
  name: 'missing-kv-transfer',
  about: 'A `disagg` row has no `kv-p2p-transfer`.',
  *check(scope) {
    for (const recipes of recipesByKey(scope)) {
      // One report for each key is enough, since one line on the key fixes all its rows.
      const recipe = recipes.find(({ fields }) => fields.disagg && !fields['kv-p2p-transfer'])
      if (!recipe) continue
      const fix = say`Name the library, such as ${'nixl'}, on the config or on each row.`
      yield report(recipe.row.at(), say`A ${'disagg'} row has no ${'kv-p2p-transfer'}.`, fix)
    }
  },
})

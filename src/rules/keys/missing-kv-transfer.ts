import { say } from '../../findings/text.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

export const missingKvTransfer = warning({
  name: 'missing-kv-transfer',
  about: 'A `disagg` row has no `kv-p2p-transfer`.',
  *check(scope) {
    for (const recipes of recipesByKey(scope)) {
      const recipe = recipes.find(({ fields }) => fields.disagg && !fields['kv-p2p-transfer'])
      const fix = say`Name the library, such as ${'nixl'}, on the config or on each row.`
      if (recipe) yield report(recipe.row.at(), say`A ${'disagg'} row has no ${'kv-p2p-transfer'}.`, fix)
    }
  },
})

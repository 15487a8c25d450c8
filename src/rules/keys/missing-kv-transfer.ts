// Catches a disaggregated row that does not name the library that moves its KV cache from prefill to decode workers.
// Its results would be published without a fact that readers need in order to compare them.

import { say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { peekField } from '../../launch/peek-field.js'
import { once } from '../../values.js'
import { report, warning } from '../rule.js'
import { recipesByKey, type Scope } from '../scope.js'

function namesTransfer(key: string, catalogue: Catalogue): boolean {
  return catalogue.expand(key).recipes.some(({ fields }) => fields['kv-p2p-transfer'])
}

/** A project that had disaggregated keys before the change, and has no `kv-p2p-transfer` anywhere, does without it. */
function doesWithoutField({ catalogue, change }: Scope): boolean {
  if (!change) return false
  const hasField = (side: Catalogue): boolean =>
    side.filterKeysByText((text) => text.includes('kv-p2p-transfer')).some((key) => namesTransfer(key, side))
  const hadDisaggKeys = change.baseCatalogue.filterKeysByText((text) => peekField(text, 'disagg') === 'true').length > 0
  return hadDisaggKeys && !hasField(catalogue) && !hasField(change.baseCatalogue)
}

export const missingKvTransfer = warning({
  name: 'missing-kv-transfer',
  about: 'A `disagg` row has no `kv-p2p-transfer`.',
  except: 'a change to a project whose disaggregated keys all lack the field',
  *check(scope) {
    const isFieldUnused = once(() => doesWithoutField(scope))
    for (const recipes of recipesByKey(scope)) {
      // One report for each key is enough, since one line on the key fixes all its rows.
      const recipe = recipes.find(({ fields }) => fields.disagg && !fields['kv-p2p-transfer'])
      if (!recipe || isFieldUnused()) continue
      const fix = say`Name the library, such as ${'nixl'}, on the config or on each row.`
      yield report(recipe.row.at(), say`A ${'disagg'} row has no ${'kv-p2p-transfer'}.`, fix)
    }
  },
})

import { MOST_HINTS, say, suggest } from '../../findings/text.js'
import type { Config } from '../../keys/model.js'
import { hardwareOf, type Runners } from '../../project/runners.js'
import { distinct, memoize } from '../../values.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'

/** Keys that a change to `runners.yaml` leaves without their label. */
function strandedKeys({ catalogue, change }: Scope): Config[] {
  const lost = change?.changes.lostLabels ?? []
  const keys = lost.length > 0 ? catalogue.keysWithText((text) => lost.some((label) => text.includes(label))) : []
  return keys.flatMap((key) => catalogue.expand(key).config ?? []).filter(({ fields }) => lost.includes(fields.runner))
}

function hint(runner: string, runners: Runners): string {
  const labels = Object.keys(runners.labels() ?? {})
  if (labels.includes(`cluster:${runner}`)) return say`Did you mean ${`cluster:${runner}`}? `
  // The nearest spelling may well be another GPU, so the same hardware comes first.
  const alike = labels.filter((label) => hardwareOf(label) === hardwareOf(runner))
  return suggest(runner, alike.length > 0 ? alike : labels)
}

export const unknownRunner = warning({
  name: 'unknown-runner',
  about: '`runners.yaml` lacks the runner of a key.',
  except: 'a name that nodes carry as their prefix, as `h200-a` in `h200-a_0`',
  *check(scope) {
    const { runners } = scope.catalogue
    const [lacks, hints] = [memoize(runners.lacks), new Map<string, string>()]
    const hintFor = memoize((runner: string) => (hints.size < MOST_HINTS ? hint(runner, runners) : ''), hints)
    for (const { fields, at } of distinct([...scope.recipes.map(({ config }) => config), ...strandedKeys(scope)])) {
      if (!lacks(fields.runner)) continue
      const fix = `${hintFor(fields.runner)}Correct it, or add the label there.`
      yield report(at('runner'), say`${runners.file} lacks the runner ${fields.runner}.`, fix)
    }
  },
})

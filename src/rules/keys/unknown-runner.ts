// Catches a key whose `runner` is not a label in `runners.yaml`, after a typo or after the label was removed there.
// No machine would pick up its jobs, and they would wait in the queue until GitHub cancels them.

import { MAX_HINTS, say, suggestName } from '../../findings/text.js'
import type { Config } from '../../keys/model.js'
import { getRunnerHardware, type Runners } from '../../project/runners.js'
import { distinct, memoize } from '../../values.js'
import { report, warning } from '../rule.js'
import type { Scope } from '../scope.js'

/** The keys whose runner label this change removes from `runners.yaml`. They need not be in scope themselves. */
function listKeysWithRemovedLabel({ catalogue, change }: Scope): Config[] {
  const removedLabels = change?.keyChanges.lostLabels ?? []
  if (removedLabels.length === 0) return []
  // Parsing every key is slow, so only those whose text mentions such a label are parsed.
  const candidates = catalogue.filterKeysByText((text) => removedLabels.some((label) => text.includes(label)))
  const configs = candidates.map((key) => catalogue.expand(key).config).filter((config) => config !== undefined)
  return configs.filter(({ fields }) => removedLabels.includes(fields.runner))
}

function suggestLabel(runner: string, runners: Runners): string {
  const labels = Object.keys(runners.labels() ?? {})
  if (labels.includes(`cluster:${runner}`)) return say`Did you mean ${`cluster:${runner}`}? `
  // The nearest spelling may well be another GPU, so labels of the same hardware are preferred.
  const labelsOfSameHardware = labels.filter((label) => getRunnerHardware(label) === getRunnerHardware(runner))
  return suggestName(runner, labelsOfSameHardware.length > 0 ? labelsOfSameHardware : labels)
}

export const unknownRunner = warning({
  name: 'unknown-runner',
  about: '`runners.yaml` lacks the runner of a key.',
  except: 'a name that nodes carry as their prefix, as `h200-a` in `h200-a_0`',
  stopsJob: true,
  *check(scope) {
    const { runners } = scope.catalogue
    const isUnknown = memoize(runners.isUnknownRunner)
    const hintByRunner = new Map<string, string>()
    const configs = distinct([...scope.recipes.map(({ config }) => config), ...listKeysWithRemovedLabel(scope)])

    for (const { fields, at } of configs) {
      const { runner } = fields
      if (!isUnknown(runner)) continue
      // A hint compares the name with every label, so only the first few names get one.
      if (!hintByRunner.has(runner) && hintByRunner.size < MAX_HINTS) {
        hintByRunner.set(runner, suggestLabel(runner, runners))
      }
      const fix = `${hintByRunner.get(runner) ?? ''}Correct it, or add the label there.`
      yield report(at('runner'), say`${runners.file} lacks the runner ${runner}.`, fix)
    }
  },
})

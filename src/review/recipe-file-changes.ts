// Which fields differ between two versions of a recipe file, the YAML that sets up a job's servers.
// One file can hold several variants of a setup. Only those that the key uses are passed in.

import { listLeafValues } from '../launch/recipe-facts.js'
import type { Variant } from '../launch/recipe-file.js'
import { asList, distinct, groupBy } from '../values.js'
import type { SettingChange } from './script-changes.js'

interface VariantChange {
  change: SettingChange
  /** The variant that has the changed field. Absent if the change adds or removes a whole variant. */
  variant?: string
}

/** A variant's values as text, under dotted names such as `resources.gpus_per_node`. */
export function flattenVariant(variant: Variant): Map<string, string> {
  const fields = new Map<string, string>()
  for (const [path, value] of listLeafValues(variant.values())) {
    if (value === undefined) continue
    fields.set(path.join('.'), typeof value === 'string' ? value : JSON.stringify(value))
  }
  return fields
}

function compareVariants(before: Variant, after: Variant): SettingChange[] {
  const oldFields = flattenVariant(before)
  const newFields = flattenVariant(after)
  return distinct([...newFields.keys(), ...oldFields.keys()])
    .filter((name) => oldFields.get(name) !== newFields.get(name))
    .map((name) => ({ name, before: asList(oldFields.get(name)), after: asList(newFields.get(name)) }))
}

/** Lists a change once, however many variants have it, and names those variants unless it is in all of them. */
function mergeEqualChanges(changes: VariantChange[], comparedVariantCount: number): SettingChange[] {
  const groups = groupBy(changes, ({ change }) => JSON.stringify(change))
  return Array.from(groups.values(), (group) => {
    const variants = group.map(({ variant }) => variant).filter((variant) => variant !== undefined)
    return { ...group[0].change, variants: group.length < comparedVariantCount ? variants : undefined }
  })
}

/** The variants that were added or removed, and the fields that changed in the others. */
export function listRecipeFileChanges(before: Variant[], after: Variant[]): SettingChange[] {
  const oldByName = groupBy(before, ({ name }) => name)
  const newByName = groupBy(after, ({ name }) => name)
  const changes: VariantChange[] = []
  let comparedVariantCount = 0
  for (const variant of distinct([...newByName.keys(), ...oldByName.keys()])) {
    const oldVariant = oldByName.get(variant)?.[0]
    const newVariant = newByName.get(variant)?.[0]
    if (oldVariant && newVariant) {
      comparedVariantCount++
      for (const change of compareVariants(oldVariant, newVariant)) changes.push({ change, variant })
    } else {
      // A whole variant is reported like a flag without a value: it is there, or it is not.
      const name = variant || 'the whole file'
      changes.push({ change: { name, before: oldVariant ? [''] : [], after: newVariant ? [''] : [] } })
    }
  }
  return mergeEqualChanges(changes, comparedVariantCount)
}

// Applies the filter flags of `full-sweep` and `test-config`: which keys, rows and concurrencies give jobs.

import { type Finding, finding, rethrowUnlessInvalidInput } from '../findings/finding.js'
import { say, suggestName } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import { listConcurrencies } from '../keys/expand.js'
import { detectLayout } from '../keys/layout.js'
import { KeyFinder } from '../keys/patterns.js'
import { lengthName, type Recipe } from '../keys/recipe.js'
import { DEFAULT_SCENARIO_TYPES } from '../keys/rows.js'
import { isMap } from '../values.js'
import type { GeneratorOptions } from './generator-options.js'

/** A value that is not text passes, so that its key is checked and the error is reported. */
function passesFilter(wanted: string[] | undefined, value: unknown): boolean {
  return !wanted || typeof value !== 'string' || wanted.includes(value)
}

/** Looks at a key as written, and not at its config, so that an invalid key outside the filters stops nothing. */
function isKeySelected(key: string, catalogue: Catalogue, options: GeneratorOptions): boolean {
  const hasModelPrefix = (separator: string): boolean =>
    options.modelPrefix?.some((prefix) => key.startsWith(prefix + separator)) ?? true
  if (!hasModelPrefix('')) return false

  // A key that cannot be read might match, so it is selected and its error is reported.
  let written: unknown
  try {
    written = catalogue.masters.keys.get(key)?.[0].read().value
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    return true
  }
  if (!isMap(written)) return true

  if (!hasModelPrefix(detectLayout(written).modelPrefixSeparator)) return false
  if (!passesFilter(options.precision, written.precision)) return false
  if (!passesFilter(options.framework, written.framework)) return false
  if (!passesFilter(options.runnerType, written.runner)) return false

  const { singleNode = false, multiNode = false } = options
  if (singleNode === multiNode) return true
  const multinode = catalogue.expand(key).config?.multinode ?? written.multinode
  return singleNode ? multinode !== true : multinode !== false
}

/** The labels of the runners file or, if it lists none, those that the keys use. */
function listRunnerLabels(catalogue: Catalogue): string[] {
  const labels = catalogue.runners.labels()
  if (labels) return Object.keys(labels)
  const runners = catalogue.keys.map((key) => catalogue.expand(key).config?.fields.runner)
  return runners.filter((runner) => runner !== undefined)
}

function checkRunnerLabels(labels: string[], catalogue: Catalogue): Finding[] {
  const knownLabels = listRunnerLabels(catalogue)
  const unknownLabels = labels.filter((label) => !knownLabels.includes(label))
  return unknownLabels.map((label) => {
    const fix = suggestName(label, knownLabels) + say`Labels are listed in ${catalogue.runners.file}.`
    return finding('invalid-input', {}, say`${label} is not a runner label.`, fix)
  })
}

/** The keys that the flags select, and an error for each pattern or runner label that does not exist. */
export function selectKeysByFlags(
  catalogue: Catalogue,
  options: GeneratorOptions,
): { keys: string[]; findings: Finding[] } {
  if (options.configKeys) return new KeyFinder(catalogue.masters.keys, 'shell').resolve(options.configKeys)
  return {
    keys: catalogue.keys.filter((key) => isKeySelected(key, catalogue, options)),
    findings: options.runnerType ? checkRunnerLabels(options.runnerType, catalogue) : [],
  }
}

/** The special cases are those of InferenceX's own generator, whose jobs these commands must match. */
function narrowConcurrencies(recipe: Recipe, options: GeneratorOptions): number[] {
  const { minConc = 0, maxConc = Infinity, stepSize, conc: wantedConcs } = options
  const { concs } = recipe.row

  // The range of a single-node fixed-length row is clamped first, so its steps start at the new lower end.
  if (recipe.shape === 'single-node' && !Array.isArray(concs) && !wantedConcs) {
    if (concs.end < minConc) return []
    return listConcurrencies({ start: Math.max(concs.start, minConc), end: Math.min(concs.end, maxConc) }, stepSize)
  }

  const isWanted = (conc: number): boolean => !wantedConcs || wantedConcs.includes(conc)
  const highEnough = listConcurrencies(concs, stepSize).filter((conc) => conc >= minConc && isWanted(conc))
  const inRange = highEnough.filter((conc) => conc <= maxConc)
  // A fixed-length row whose concurrencies are all too high runs once, at the maximum.
  const areAllTooHigh = highEnough.length > 0 && inRange.length === 0
  return areAllTooHigh && recipe.row.type === 'fixed-seq-len' ? [maxConc] : inRange
}

/** The recipe as the flags change it, or nothing if they leave its row out. */
export function narrowRecipe(recipe: Recipe, options: GeneratorOptions): Recipe | undefined {
  const { scenarioType = DEFAULT_SCENARIO_TYPES, seqLens, maxTp = Infinity, maxEp = Infinity } = options
  if (!scenarioType.includes(recipe.row.type)) return undefined
  if (recipe.row.type === 'fixed-seq-len' && !passesFilter(seqLens, lengthName(recipe.fields))) return undefined

  const narrowed = { ...recipe, concs: narrowConcurrencies(recipe, options) }
  if (narrowed.shape !== 'single-node') return narrowed
  if (narrowed.fields.tp > maxTp) return undefined
  if (narrowed.fields.ep > maxEp) return { ...narrowed, fields: { ...narrowed.fields, ep: maxEp } }
  return narrowed
}

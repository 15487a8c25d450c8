import type { Entry } from '../changelog/entry.js'
import { newEntries } from '../changelog/new-entries.js'
import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import { type Draft, trimConcurrencies } from '../jobs/draft.js'
import { Catalogue } from '../keys/catalogue.js'
import type { Masters } from '../keys/masters.js'
import type { Recipe } from '../keys/recipe.js'
import { type LaunchFile, LaunchFiles } from '../launch/launch-files.js'
import { type Locations, locate, requireMasters } from '../project/locations.js'
import type { Runners } from '../project/runners.js'
import type { Settings } from '../project/settings.js'
import type { Comparison } from '../revisions/revision.js'
import { distinct, groupBy } from '../values.js'
import { appendedPoints, appendOnlyFaults, isAppendOnly } from './append-only.js'
import { refuseHiding, settingsAtBase, withMendedFiles } from './base-files.js'
import { entryFaults, resolveEntries } from './entries.js'
import { compareKeys, type MasterDiff } from './master-diff.js'
import {
  asksForBenchmarks,
  chooseJobs,
  claim,
  claimOfRecipe,
  claimsOf,
  type EvalBatch,
  type Modifiers,
  type Selection,
  type Selector,
  selectKey,
} from './selection.js'

/** What differs between two revisions, before anything is selected. */
export interface Change {
  comparison: Comparison
  catalogue: Catalogue
  baseLocations: Locations
  baseMasters: Masters
  baseRunners: Runners
  changes: MasterDiff
  entries: Entry[]
  /** The new entries with their keys. */
  named: Selection[]
  launchFiles: LaunchFiles
  /** The launch files of the keys that a changed path could serve. */
  nearChanges: LaunchFile[]
  findings: Finding[]
}

export interface Plan {
  /** Benchmarks, then evals. */
  drafts: Draft[]
  /** The selected keys, and their selected rows. */
  keys: string[]
  recipes: Recipe[]
  selections: Selection[]
  evalBatches: EvalBatch[]
  idleVideoKeys?: string[]
  findings: Finding[]
}

export const NO_PLAN: Plan = { drafts: [], keys: [], recipes: [], selections: [], evalBatches: [], findings: [] }

export async function readChange(comparison: Comparison, settings: Settings, isLenient = false): Promise<Change> {
  const { base, head } = comparison
  const baseSettings = await settingsAtBase(base, settings)
  const [found, locations] = [locate(base, baseSettings), locate(head, settings)]
  requireMasters(locations, settings)
  refuseHiding(comparison, found, locations, settings)
  const baseLocations = withMendedFiles(comparison, found, locations)
  const opening = Catalogue.open(head, locations, settings)
  const [opened, baseCatalogue, changelog] = await Promise.all([
    opening,
    Catalogue.open(base, baseLocations, baseSettings, opening),
    newEntries(
      { revision: base, file: baseLocations.changelog },
      { revision: head, file: locations.changelog },
      settings.extraFields,
    ),
  ])
  // A field that we do not know is an error only in the change that brings it in.
  const catalogue = opened.tolerating((name) => isLenient || baseCatalogue.holdsField(name))
  const changes = compareKeys(baseCatalogue, catalogue)
  const resolved = resolveEntries(changelog.entries, baseCatalogue, catalogue, [...changes.keys.values()])
  const launchFiles = new LaunchFiles(comparison, catalogue, baseLocations)
  return {
    comparison,
    catalogue,
    baseLocations,
    baseMasters: baseCatalogue.masters,
    baseRunners: baseCatalogue.runners,
    changes,
    entries: changelog.entries,
    named: resolved.map(({ selection }) => selection),
    launchFiles,
    nearChanges: await launchFiles.nearChanges(),
    findings: [...changes.findings, ...changelog.findings, ...resolved.flatMap(({ findings }) => findings)],
  }
}

/** The entries, then each changed key that none of them names, in master order. */
export function select(
  { catalogue, changes, named, nearChanges }: Change,
  selectors: readonly Selector[],
): Selection[] {
  const entries = selectors.includes('changelog') ? named.filter(({ entry }) => !entry?.fields.retired) : []
  const taken = new Set(entries.flatMap(({ keys }) => keys))
  const relaunched = new Set(nearChanges.filter(({ changed }) => changed).map(({ key }) => key))
  const unnamed = catalogue.keys.flatMap((key) => {
    if (taken.has(key)) return []
    if (selectors.includes('config') && changes.keys.get(key)?.gained.length) return selectKey('config', key)
    return selectors.includes('scripts') && relaunched.has(key) ? selectKey('scripts', key) : []
  })
  return [...entries, ...unnamed]
}

/** Benchmarks, trimmed if that is asked for, then evals. */
export const draftsToRun = (benchmarks: Draft[], evals: Draft[], { trimConc }: Modifiers): Draft[] => [
  ...(trimConc ? trimConcurrencies(benchmarks) : benchmarks),
  ...evals,
]

export function planChange(change: Change, selectors: readonly Selector[], modifiers: Modifiers): Plan {
  const { catalogue, changes } = change
  const selections = select(change, selectors)
  const keys = distinct(selections.flatMap((selection) => selection.keys))
  const entries = selections.filter(({ entry }) => entry)
  const findings = [
    ...change.findings,
    ...keys.flatMap((key) => catalogue.expand(key).findings),
    ...entries.flatMap((selection) => [...entryFaults(selection, catalogue, modifiers)]),
    ...appendOnlyFaults(entries, changes, catalogue, modifiers),
  ]
  try {
    const { benchmarks, evals, evalBatches } = chooseJobs(selections, catalogue, modifiers, (batch) =>
      isAppendOnly(batch.selection) ? appendedPoints(batch, changes) : batch.recipes,
    )
    const recipes = claim(selections, catalogue).flatMap((batch) => batch.recipes)
    return { drafts: draftsToRun(benchmarks, evals, modifiers), keys, recipes, selections, evalBatches, findings }
  } catch (thrown) {
    return { ...NO_PLAN, keys, selections, findings: [...findings, ...faultsOrRethrow(thrown)] }
  }
}

/** Per key, the new points that no new entry would benchmark. */
export function pointsWithoutEntry({ changes, named }: Change): Map<string, [Recipe, ...Recipe[]]> {
  const covered = claimsOf(named.filter(asksForBenchmarks))
  const gained = [...changes.keys.values()].flatMap((change) => change.gained)
  return groupBy(
    gained.filter((recipe) => !covered.has(claimOfRecipe(recipe))),
    ({ config }) => config.key,
  )
}

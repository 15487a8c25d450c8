// The generator commands, `full-sweep` and `test-config`. They select jobs from one revision by flags, where a plan
// selects them by what a change has touched. Both take their recipes from the catalogue.

import { join } from 'node:path/posix'
import { Refusal } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { Catalogue } from '../keys/catalogue.js'
import { isAgentic, type Recipe } from '../keys/recipe.js'
import { findLocations, type Locations, requireMasters } from '../project/locations.js'
import { withoutPaths } from '../project/schema.js'
import { normalizeRepositoryPath, type Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { distinct, type Fields, lookUp } from '../values.js'
import { buildBareJob } from './build.js'
import { type Draft, listBenchmarkDrafts } from './draft.js'
import { dropCollidingEvals } from './eval-collisions.js'
import { chooseEvals } from './evals.js'
import type { Footprints } from './footprint.js'
import { narrowRecipe, selectKeysByFlags } from './generator-filters.js'
import type { GeneratorOptions } from './generator-options.js'
import { enforceJobLimits } from './size.js'

export interface GeneratedJobs {
  catalogue: Catalogue
  /** The rows that pass the flags, cut to the concurrencies that do. */
  recipes: Recipe[]
  /** Empty if the flags ask only for evals. */
  benchmarks: Draft[]
  evals: Draft[]
  /** Selected keys whose video rows were left out, because no flag names that scenario type. */
  skippedVideoKeys: string[]
}

async function locateFiles(revision: Revision, settings: Settings, options: GeneratorOptions): Promise<Locations> {
  const defaults = findLocations(revision, settings)
  // InferenceX runs its generator in the project's root, such as `inferencex-e2e/`, so its commands have paths from there.
  const resolvePath = (typed: string): string => {
    const path = normalizeRepositoryPath(typed)
    return [path, join(defaults.root, path)].find((candidate) => revision.has(candidate)) ?? path
  }
  const masters = options.configFiles ? distinct(options.configFiles.map(resolvePath)) : defaults.masters
  const runners = options.runnerConfig ? resolvePath(options.runnerConfig) : defaults.runners
  const locations = { ...defaults, masters, runners }
  requireMasters(locations, settings)
  // The runners file is optional, unless the user has named one.
  if (options.runnerConfig || settings.runnersFile) await requireSource(revision, locations.runners)
  return locations
}

/** Throws a refusal if a selected key, or a file that the flags need, has errors. */
function selectValidKeys(catalogue: Catalogue, options: GeneratorOptions): string[] {
  if (catalogue.fileErrors.length > 0) throw new Refusal(catalogue.fileErrors)
  const { keys, findings } = selectKeysByFlags(catalogue, options)
  const needsRunnerLabels = options.runnerNodeFilter || options.runnerType
  const runnerErrors = needsRunnerLabels ? withoutPaths(catalogue.runners.listFindings()) : []
  const keyErrors = keys.flatMap((key) => catalogue.expand(key).findings)
  const errors = [...runnerErrors, ...findings, ...keyErrors]
  if (errors.length > 0) throw new Refusal(errors)
  return keys
}

function withRunner<T extends Recipe>(recipe: T, runner: string): T {
  return runner === recipe.fields.runner ? recipe : { ...recipe, fields: { ...recipe.fields, runner } }
}

/** With `--runner-node-filter`, one copy of the recipe for each matching node of its runner label. */
function copyToNodes(recipe: Recipe, catalogue: Catalogue, options: GeneratorOptions): Recipe[] {
  const filter = options.runnerNodeFilter
  if (!filter) return [recipe]
  const label = recipe.fields.runner
  const nodes = lookUp(catalogue.runners.labels(), label) ?? []
  // Only `test-config` lets the filter match the label itself.
  const candidates = distinct(options.configKeys ? [label, ...nodes] : nodes)
  return candidates.filter((name) => name.includes(filter)).map((name) => withRunner(recipe, name))
}

/** The jobs of one recipe's copies: by concurrency and then by node, but the other way round for multi-node agentic. */
function listDraftsOnNodes(copies: Recipe[]): Draft[] {
  const draftsByNode = copies.map(listBenchmarkDrafts)
  if (copies[0]?.shape === 'multi-node-agentic') return draftsByNode.flat()
  const [draftsOfFirstNode = []] = draftsByNode
  return draftsOfFirstNode.flatMap((_, index) => draftsByNode.map((drafts) => drafts[index] as Draft))
}

const canMarkForEval = ({ recipe }: Draft): boolean =>
  !isAgentic(recipe) || recipe.config.layout.evals.marksAgenticBenchmarks

/** Selects the benchmarks and evals that a generator command asks for. */
export async function selectGeneratorJobs(
  revision: Revision,
  settings: Settings,
  options: GeneratorOptions,
): Promise<GeneratedJobs> {
  const catalogue = await Catalogue.open(revision, await locateFiles(revision, settings, options), settings)
  const keys = selectValidKeys(catalogue, options)
  const copiesByRecipe = keys
    .flatMap((key) => catalogue.expand(key).recipes)
    .map((recipe) => narrowRecipe(recipe, options))
    .filter((recipe) => recipe !== undefined)
    .map((recipe) => copyToNodes(recipe, catalogue, options))
  const recipes = copiesByRecipe.flat().filter(({ concs }) => concs.length > 0)
  enforceJobLimits(recipes)

  const drafts = copiesByRecipe.flatMap(listDraftsOnNodes)
  const { allEvals = false } = options
  const printsOnlyEvals = options.evalsOnly || allEvals
  const evalCandidates = printsOnlyEvals ? drafts : drafts.filter(canMarkForEval)
  const evalOptions = { allEvals, vendorEvals: settings.vendorEvals }
  const hasVideoRows = (key: string): boolean => catalogue.listScenarioTypes(key).includes('video-generation')
  return {
    catalogue,
    recipes,
    benchmarks: printsOnlyEvals ? [] : drafts,
    evals: options.evals ? dropCollidingEvals(chooseEvals(evalCandidates, evalOptions)) : [],
    skippedVideoKeys: options.scenarioType ? [] : keys.filter(hasVideoRows),
  }
}

/** What the generator commands print: each benchmark, with `run-eval` if it is evaluated, and then the other evals. */
export function buildPrintedJobs(
  { benchmarks, evals }: GeneratedJobs,
  options: GeneratorOptions,
  footprints: Footprints,
): Fields[] {
  const buildFields = (draft: Draft): Fields => buildBareJob(draft, footprints.of(draft.recipe)).fields
  if (!options.evals) return benchmarks.map(buildFields)
  if (benchmarks.length === 0) return evals.map(buildFields)

  const evalFieldsByBenchmark = new Map(evals.map((draft) => [draft.markedBenchmark, draft.eval]))
  const markedBenchmarks = benchmarks.map((draft) => ({
    ...evalFieldsByBenchmark.get(draft),
    ...buildFields(draft),
    'run-eval': evalFieldsByBenchmark.has(draft),
  }))
  const separateEvals = evals.filter((draft) => !draft.markedBenchmark)
  return [...markedBenchmarks, ...separateEvals.map(buildFields)]
}

/** Tells the user why these keys gave no video jobs. */
export const describeSkippedVideo = (keys: string[]): string =>
  say`the video rows of ${keys} run only with ${'--scenario-type video-generation'}`

// `full-sweep` and `test-config`: they narrow the catalogue's recipes, and leave expanding to expand.ts.

import { type Finding, faultsOrRethrow, finding, Refusal } from '../findings/finding.js'
import { say, suggest } from '../findings/text.js'
import { Catalogue } from '../keys/catalogue.js'
import { concurrencies } from '../keys/expand.js'
import { KeyFinder } from '../keys/patterns.js'
import { isAgentic, lengthName, type Recipe } from '../keys/recipe.js'
import { DEFAULT_TYPES } from '../keys/rows.js'
import { type Locations, locate, requireMasters } from '../project/locations.js'
import { withoutPaths } from '../project/schema.js'
import { repositoryPath, type Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { distinct, type Fields, isMap, lookUp } from '../values.js'
import { bareJob } from './build.js'
import { type Draft, draftsOf } from './draft.js'
import { withoutCollisions } from './eval-collisions.js'
import { chooseEvals } from './evals.js'
import type { Footprints } from './footprint.js'
import type { GeneratorOptions } from './generator-options.js'
import { checkRecipes } from './size.js'

export interface Generated {
  catalogue: Catalogue
  /** The rows that pass the flags, cut to the points that do. */
  recipes: Recipe[]
  /** None if the flags ask only for evals. */
  benchmarks: Draft[]
  evals: Draft[]
  /** Selected keys with video rows that were left out, because no flag names the type. */
  idleVideoKeys: string[]
}

const allows = (wanted: string[] | undefined, value: unknown): boolean =>
  !wanted || typeof value !== 'string' || wanted.includes(value)

/** Looks at a key as written, so that a faulty one outside the filter stops nothing. */
function passesFilter(key: string, catalogue: Catalogue, options: GeneratorOptions): boolean {
  if (options.modelPrefix && !options.modelPrefix.some((prefix) => key.startsWith(prefix))) return false
  let written: unknown
  try {
    written = catalogue.masters.keys.get(key)?.[0].read().value
  } catch (thrown) {
    return faultsOrRethrow(thrown).length > 0
  }
  if (!isMap(written)) return true
  const { precision, framework, runnerType, singleNode = false, multiNode = false } = options
  if (
    !allows(precision, written.precision) ||
    !allows(framework, written.framework) ||
    !allows(runnerType, written.runner)
  ) {
    return false
  }
  const multinode = catalogue.expand(key).config?.multinode ?? written.multinode
  return singleNode === multiNode || multinode !== singleNode
}

function selectKeys(catalogue: Catalogue, options: GeneratorOptions): { keys: string[]; findings: Finding[] } {
  if (options.configKeys) return new KeyFinder(catalogue.masters.keys, 'shell').resolve(options.configKeys, () => ({}))
  const keys = catalogue.keys.filter((key) => passesFilter(key, catalogue, options))
  if (!options.runnerType) return { keys, findings: [] }
  const labels = catalogue.runners.labels()
  const known = labels
    ? Object.keys(labels)
    : catalogue.keys.flatMap((key) => catalogue.expand(key).config?.fields.runner ?? [])
  const unknown = options.runnerType.filter((label) => !known.includes(label))
  const fix = (label: string): string => suggest(label, known) + say`Labels stand in ${catalogue.runners.file}.`
  return {
    keys,
    findings: unknown.map((label) => finding('invalid-input', {}, say`${label} is not a runner label.`, fix(label))),
  }
}

function narrowConcs(recipe: Recipe, options: GeneratorOptions): number[] {
  const { minConc = 0, maxConc = Infinity, stepSize, conc: wanted } = options
  const { concs } = recipe.row
  if (recipe.shape === 'single-node' && !Array.isArray(concs) && !wanted) {
    if (concs.end < minConc) return []
    return concurrencies({ start: Math.max(concs.start, minConc), end: Math.min(concs.end, maxConc) }, stepSize)
  }
  const aboveMin = concurrencies(concs, stepSize).filter((conc) => conc >= minConc && (wanted?.includes(conc) ?? true))
  const within = aboveMin.filter((conc) => conc <= maxConc)
  return within.length === 0 && aboveMin.length > 0 && recipe.row.type === 'fixed-seq-len' ? [maxConc] : within
}

function narrow(recipe: Recipe, options: GeneratorOptions): Recipe[] {
  const { scenarioType = DEFAULT_TYPES, seqLens, maxTp = Infinity, maxEp = Infinity } = options
  const { fields } = recipe
  if (
    !scenarioType.includes(recipe.row.type) ||
    (recipe.row.type === 'fixed-seq-len' && !allows(seqLens, lengthName(fields)))
  )
    return []
  const narrowed = { ...recipe, concs: narrowConcs(recipe, options) }
  if (narrowed.shape !== 'single-node') return [narrowed]
  if (narrowed.fields.tp > maxTp) return []
  return [narrowed.fields.ep > maxEp ? { ...narrowed, fields: { ...narrowed.fields, ep: maxEp } } : narrowed]
}

function runnersFor({ fields: { runner } }: Recipe, catalogue: Catalogue, options: GeneratorOptions): string[] {
  const filter = options.runnerNodeFilter
  if (!filter) return [runner]
  const nodes = lookUp(catalogue.runners.labels(), runner) ?? []
  return distinct([...(options.configKeys ? [runner] : []), ...nodes]).filter((name) => name.includes(filter))
}

const onRunner = <T extends Recipe>(recipe: T, runner: string): T =>
  runner === recipe.fields.runner ? recipe : { ...recipe, fields: { ...recipe.fields, runner } }

/** One recipe on several nodes. Nodes vary fastest, except for multi-node agentic jobs. */
function jobsOnNodes(copies: Recipe[]): Draft[] {
  const jobs = copies.map(draftsOf)
  if (copies[0]?.shape === 'multi-node-agentic') return jobs.flat()
  return (jobs[0] ?? []).flatMap((_, index) => jobs.map((onNode) => onNode[index] as Draft))
}

async function locateFiles(revision: Revision, settings: Settings, options: GeneratorOptions): Promise<Locations> {
  const found = locate(revision, settings)
  const masters = options.configFiles ? distinct(options.configFiles.map(repositoryPath)) : found.masters
  const locations = { ...found, masters, runners: repositoryPath(options.runnerConfig ?? found.runners) }
  requireMasters(locations, settings)
  if (options.runnerConfig || settings.runnersFile) await requireSource(revision, locations.runners)
  return locations
}

export async function generate(revision: Revision, settings: Settings, options: GeneratorOptions): Promise<Generated> {
  const catalogue = await Catalogue.open(revision, await locateFiles(revision, settings, options), settings)
  if (catalogue.fileFaults.length > 0) throw new Refusal(catalogue.fileFaults)
  const { keys, findings } = selectKeys(catalogue, options)
  const needsLabels = options.runnerNodeFilter || options.runnerType
  const faults = [
    ...(needsLabels ? withoutPaths(catalogue.runners.faults()) : []),
    ...findings,
    ...keys.flatMap((key) => catalogue.expand(key).findings),
  ]
  if (faults.length > 0) throw new Refusal(faults)

  const copies = keys
    .flatMap((key) => catalogue.expand(key).recipes)
    .flatMap((recipe) => narrow(recipe, options))
    .map((recipe) => runnersFor(recipe, catalogue, options).map((runner) => onRunner(recipe, runner)))
  const recipes = copies.flat().filter(({ concs }) => concs.length > 0)
  checkRecipes(recipes)
  const drafts = copies.flatMap(jobsOnNodes)
  const { evalsOnly, allEvals = false, scenarioType } = options
  const benchmarks = evalsOnly || allEvals ? [] : drafts
  // The August generator marks only fixed jobs.
  const eligible =
    benchmarks === drafts
      ? drafts.filter(({ recipe }) => recipe.config.layout.evals.marksAgenticBenchmarks || !isAgentic(recipe))
      : drafts
  const evals = options.evals ? withoutCollisions(chooseEvals(eligible, { ...settings, allEvals })) : []
  const idleVideoKeys = scenarioType ? [] : keys.filter((key) => catalogue.typesOf(key).includes('video-generation'))
  return { catalogue, recipes, benchmarks, evals, idleVideoKeys }
}

/** What the generator commands print: each benchmark, marked if it is evaluated, then the evals that mark none. */
export function printedJobs(
  { benchmarks, evals }: Generated,
  options: GeneratorOptions,
  footprints: Footprints,
): Fields[] {
  const fieldsOf = (draft: Draft): Fields => bareJob(draft, footprints.of(draft.recipe)).fields
  const marks = new Map(evals.map((draft) => [draft.marks, draft.eval]))
  const marked = (draft: Draft): Fields => ({ ...marks.get(draft), ...fieldsOf(draft), 'run-eval': marks.has(draft) })
  const apart = benchmarks.length > 0 ? evals.filter((draft) => !draft.marks) : evals
  return [...benchmarks.map(options.evals ? marked : fieldsOf), ...apart.map(fieldsOf)]
}

export const idleVideoNote = (keys: string[]): string =>
  say`the video rows of ${keys} run only with ${'--scenario-type video-generation'}`

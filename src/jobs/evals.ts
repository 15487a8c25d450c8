// Chooses which benchmark jobs also get an eval, a job that checks the model's accuracy.
// Similar jobs form a group and only a few of each group are chosen, so jobs of different keys can compete.

import { getBucketName, isAgentic, type Recipe, recipeGroupId } from '../keys/recipe.js'
import type { EvalShape } from '../keys/rows.js'
import type { EvalSuite } from '../project/settings.js'
import { distinct, distinctAscending, groupBy, highest, memoize } from '../values.js'
import type { Draft, EvalFields } from './draft.js'
import { EVAL_SHAPES } from './job.js'

/** Jobs below this concurrency are usually not evaluated. */
const MIN_EVAL_CONC = 16
const EVALUATED_BUCKETS = ['8k1k', 'agentic']

type Group = [Draft, ...Draft[]]

/** A benchmark that gets the standard eval, and how that eval differs from it. */
interface Choice {
  benchmark: Draft
  evalFields?: EvalFields
  concs?: number[]
}

export interface EvalOptions {
  /** Evaluate every job that can have an eval, and not only a few per group. */
  allEvals: boolean
  /** By model prefix, the vendor's suite that replaces the standard one for agentic jobs. */
  vendorEvals: Map<string, EvalSuite>
}

/** Identifies a job's deployment: its model, runner, framework and precision. */
export function getDeploymentId({ recipe: { fields } }: Pick<Draft, 'recipe'>): string {
  return JSON.stringify([fields.model, fields.runner, fields.framework, fields.precision])
}

/** The values that split a deployment's jobs into groups. */
function listGroupingValues({ shape, fields, config }: Recipe): unknown[] {
  if (fields.prefill) return [fields.prefill['additional-settings']]
  if (shape === 'agentic') return config.layout.evals.agenticGroupFields.map((name) => fields[name])
  return [fields['spec-decoding'], fields['dp-attn']]
}

/**
 * Returns the groups in order of first appearance. Single-node jobs are grouped by a few fields, and multi-node jobs by
 * their whole recipe. Hashing a recipe is slow, so that is done only for those that the few fields do not tell apart.
 */
function groupSimilarJobs(drafts: Draft[]): Group[] {
  const roughIdOf = memoize(
    (recipe: Recipe) => getDeploymentId({ recipe }) + JSON.stringify(listGroupingValues(recipe)),
  )
  const recipesByRoughId = groupBy(distinct(drafts.map(({ recipe }) => recipe)), roughIdOf)
  const groups = groupBy(drafts, ({ recipe }) => {
    const roughId = roughIdOf(recipe)
    const needsHash = recipe.config.multinode && recipesByRoughId.get(roughId)?.length !== 1
    return needsHash ? recipeGroupId(recipe) : roughId
  })
  return [...groups.values()]
}

const listSortedConcs = (group: Draft[]): number[] => distinctAscending(group.flatMap(({ concs }) => concs))

const chooseAll = (drafts: Draft[]): Choice[] => drafts.map((benchmark) => ({ benchmark }))

/** The first job that has the group's highest concurrency, unless that is below `minConc`. */
function chooseHighest(group: Group, minConc = 0): Choice[] {
  const conc = highest(listSortedConcs(group))
  const benchmark = group.find(({ concs }) => concs.includes(conc))
  if (!benchmark || conc < minConc) return []
  return [{ benchmark, evalFields: benchmark.recipe.config.multinode ? { 'eval-conc': conc } : {} }]
}

function chooseHighestAndMedian(group: Group): Choice[] {
  const concs = listSortedConcs(group).filter((conc) => conc >= MIN_EVAL_CONC)
  const chosenConcs = [concs.at(-1), concs[Math.floor(concs.length / 2)]]
  return chooseAll(group.filter((draft) => chosenConcs.includes(draft.concs[0])))
}

/** One eval for a whole multi-node group, with the concurrencies of all its jobs. */
function mergeIntoOneEval(group: Group): Choice[] {
  const [benchmark] = group
  const concs = listSortedConcs(group)
  const evalFields = isAgentic(benchmark.recipe) ? { 'eval-conc': highest(concs) } : { 'eval-all-concs': true }
  return [{ benchmark, evalFields, concs }]
}

function chooseInGroup(shape: EvalShape, group: Group, allEvals: boolean): Choice[] {
  switch (shape) {
    case 'single-node':
      return allEvals ? chooseAll(group) : chooseHighestAndMedian(group)
    case 'agentic':
      return allEvals ? chooseAll(group) : chooseHighest(group)
    case 'multi-node':
    case 'multi-node-agentic':
      return allEvals ? mergeIntoOneEval(group) : chooseHighest(group, MIN_EVAL_CONC)
  }
}

/** One eval for each deployment that has none yet, because all its multi-node agentic jobs are below MIN_EVAL_CONC. */
function chooseForSmallDeployments(drafts: Draft[], choices: Choice[]): Choice[] {
  const isCovered = ({ recipe }: Draft): boolean =>
    recipe.shape === 'multi-node-agentic' && recipe.config.layout.evals.coversSmallDeployments
  const withoutEval = groupBy(drafts.filter(isCovered), getDeploymentId)
  for (const { benchmark } of choices) {
    if (isCovered(benchmark)) withoutEval.delete(getDeploymentId(benchmark))
  }
  return [...withoutEval.values()].flatMap((group) => chooseHighest(group))
}

/** Maps each chosen benchmark to its standard eval. The order is by shape, then by group, with small deployments last. */
function chooseStandardEvals(drafts: Draft[], allEvals: boolean): Map<Draft, Draft> {
  const eligible = drafts.filter(({ recipe }) => EVALUATED_BUCKETS.includes(getBucketName(recipe)))
  const choices = EVAL_SHAPES.flatMap((shape) => {
    const groups = groupSimilarJobs(eligible.filter(({ recipe }) => recipe.shape === shape))
    return groups.flatMap((group) => chooseInGroup(shape, group, allEvals))
  })
  const evals = new Map<Draft, Draft>()
  for (const { benchmark, evalFields, concs } of [...choices, ...chooseForSmallDeployments(eligible, choices)]) {
    const { standardSuite } = benchmark.recipe.config.layout.evals
    evals.set(benchmark, { ...benchmark, concs: concs ?? benchmark.concs, eval: { ...standardSuite, ...evalFields } })
  }
  return evals
}

/** Every agentic job of a model that has a vendor's suite is evaluated with it. */
function buildVendorEval(benchmark: Draft, vendorEvals: EvalOptions['vendorEvals']): Draft | undefined {
  const { config, fields } = benchmark.recipe
  const suite = vendorEvals.get(fields['model-prefix'])
  if (!suite || !config.layout.evals.usesVendorSuites || !isAgentic(benchmark.recipe)) return undefined
  const evalFields = config.multinode ? { ...suite, 'eval-conc': benchmark.namedConc } : { ...suite }
  return { ...benchmark, eval: evalFields }
}

/**
 * The evals for these benchmarks, in the benchmarks' order. If a job gets both a vendor's eval and the standard one,
 * the standard one comes after all the others or, with `allEvals`, directly after the vendor's.
 */
export function chooseEvals(benchmarks: Draft[], { allEvals, vendorEvals }: EvalOptions): Draft[] {
  const standardEvals = chooseStandardEvals(benchmarks, allEvals)
  const evals: Draft[] = []
  for (const benchmark of benchmarks) {
    const vendorEval = buildVendorEval(benchmark, vendorEvals)
    const standardEval = standardEvals.get(benchmark)
    if (allEvals) {
      if (vendorEval) evals.push(vendorEval)
      if (standardEval) evals.push(standardEval)
    } else {
      const chosen = vendorEval ?? standardEval
      if (chosen) evals.push({ ...chosen, markedBenchmark: benchmark })
    }
  }
  if (allEvals) return evals

  for (const [benchmark, standardEval] of standardEvals) {
    const wasDisplaced = buildVendorEval(benchmark, vendorEvals) !== undefined
    if (wasDisplaced) evals.push(standardEval)
  }
  return evals
}

import type { Shape } from '../files/rows.js'
import { ascending, groupBy, highest } from '../values.js'
import type { Draft } from './draft.js'
import { bucketOf, fingerprint, isAgentic } from './recipe.js'

const MIN_EVAL_CONC = 16

type Group = [Draft, ...Draft[]]

/** Each chosen job, with the eval job made of it. */
type Choice = [chosen: Draft, evalJob: Draft][]

export const deploymentOf = ({ recipe: { fields } }: Draft): string =>
  JSON.stringify([fields.model, fields.runner, fields.framework, fields.precision])

/** For multi-node jobs this only sorts roughly: their groups are recipes. */
function likeness({ recipe }: Draft): string {
  const { model, runner, framework, precision, prefill, 'spec-decoding': spec, 'dp-attn': dpAttn } = recipe.fields
  const rest = prefill ? [prefill['additional-settings']] : isAgentic(recipe) ? [] : [spec, dpAttn]
  return JSON.stringify([model, runner, framework, precision, ...rest])
}

/** Hashing is left to the few rows that look alike. */
function groupsOf(jobs: Draft[]): Group[] {
  return [...groupBy(jobs, likeness).values()].flatMap((alike) => {
    const [{ recipe }] = alike
    const isOne = !recipe.config.multinode || alike.every((job) => job.recipe === recipe)
    return isOne ? [alike] : [...groupBy(alike, (job) => fingerprint(job.recipe)).values()]
  })
}

const concsOf = (group: Draft[]): number[] => ascending(group.flatMap((job) => job.concs))
const every = (jobs: Draft[]): Choice => jobs.map((job) => [job, { ...job, eval: {} }])

function firstAtHighest(group: Group): [Draft, number] {
  const conc = highest(concsOf(group))
  return [group.find((job) => job.concs.includes(conc)) as Draft, conc]
}

function highestAndMedian(group: Group): Choice {
  const concs = concsOf(group).filter((conc) => conc >= MIN_EVAL_CONC)
  const chosen = [concs.at(-1), concs[Math.floor(concs.length / 2)]]
  return every(group.filter((job) => chosen.includes(job.concs[0])))
}

function multiNodeHighest(group: Group): Choice {
  const [job, conc] = firstAtHighest(group)
  return conc >= MIN_EVAL_CONC ? [[job, { ...job, eval: { 'eval-conc': conc } }]] : []
}

function multiNodeAll(group: Group): Choice {
  const [first] = group
  const concs = concsOf(group)
  const marks: Draft['eval'] = isAgentic(first.recipe) ? { 'eval-conc': highest(concs) } : { 'eval-all-concs': true }
  return [[first, { ...first, concs, eval: marks }]]
}

const CHOOSERS: Record<Shape, Record<'usual' | 'all', (group: Group) => Choice>> = {
  'single-node': { usual: highestAndMedian, all: every },
  'multi-node': { usual: multiNodeHighest, all: multiNodeAll },
  agentic: { usual: (group) => every([firstAtHighest(group)[0]]), all: every },
  'multi-node-agentic': { usual: multiNodeHighest, all: multiNodeAll },
}

/** Chosen job to its eval job. The jobs may span keys, and then compete. */
export function chooseEvals(jobs: Draft[], allEvals: boolean): Map<Draft, Draft> {
  const eligible = jobs.filter((job) => ['8k1k', 'agentic'].includes(bucketOf(job.recipe)))
  const groups = groupsOf(eligible)
  return new Map(groups.flatMap((group) => CHOOSERS[group[0].recipe.shape][allEvals ? 'all' : 'usual'](group)))
}

/** Eval jobs, in the order of the jobs. */
export function evalsOf(jobs: Draft[], allEvals: boolean): Draft[] {
  const chosen = chooseEvals(jobs, allEvals)
  return jobs.flatMap((job) => chosen.get(job) ?? [])
}

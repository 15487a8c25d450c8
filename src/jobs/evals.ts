// Which jobs are evaluated. The jobs may span keys, and then compete.

import { bucketOf, groupId, isAgentic, type Recipe } from '../keys/recipe.js'
import type { EvalShape } from '../keys/rows.js'
import type { EvalSuite } from '../project/settings.js'
import { ascending, distinct, groupBy, highest, memoize } from '../values.js'
import type { Draft, EvalMarks } from './draft.js'
import { EVAL_SHAPES } from './job.js'

const MIN_EVAL_CONC = 16

type Group = [Draft, ...Draft[]]

/** A chosen job, and what its eval has of its own. */
type Choice = [chosen: Draft, marks: EvalMarks, concs?: number[]]

export interface EvalOptions {
  allEvals: boolean
  /** By model prefix. */
  vendorEvals: Map<string, EvalSuite>
}

export const deploymentOf = ({ recipe: { fields } }: Pick<Draft, 'recipe'>): string =>
  JSON.stringify([fields.model, fields.runner, fields.framework, fields.precision])

/** For multi-node jobs this only sorts roughly: their groups are recipes. */
function likeness(recipe: Recipe): string {
  const { shape, fields, config } = recipe
  const { prefill, 'spec-decoding': spec, 'dp-attn': dpAttn } = fields
  const ofAgentic = config.layout.evals.agenticGroupFields.map((name) => fields[name])
  const rest = prefill ? [prefill['additional-settings']] : shape === 'agentic' ? ofAgentic : [spec, dpAttn]
  return deploymentOf({ recipe }) + JSON.stringify(rest)
}

/** In order of first appearance. Hashing is left to the few rows that look alike. */
function groupsOf(drafts: Draft[]): Group[] {
  const likenessOf = memoize(likeness)
  const alike = groupBy(distinct(drafts.map(({ recipe }) => recipe)), likenessOf)
  const groups = groupBy(drafts, ({ recipe }) => {
    const rough = likenessOf(recipe)
    if (!recipe.config.multinode || alike.get(rough)?.length === 1) return rough
    return groupId(recipe)
  })
  return [...groups.values()]
}

const concsOf = (group: Draft[]): number[] => ascending(group.flatMap(({ concs }) => concs))
const every = (drafts: Draft[]): Choice[] => drafts.map((draft) => [draft, {}])

function firstAtHighest(group: Group, least = 0): Choice[] {
  const conc = highest(concsOf(group))
  const draft = group.find(({ concs }) => concs.includes(conc))
  return draft && conc >= least ? [[draft, draft.recipe.config.multinode ? { 'eval-conc': conc } : {}]] : []
}

function highestAndMedian(group: Group): Choice[] {
  const concs = concsOf(group).filter((conc) => conc >= MIN_EVAL_CONC)
  const chosen = [concs.at(-1), concs[Math.floor(concs.length / 2)]]
  return every(group.filter((draft) => chosen.includes(draft.concs[0])))
}

function merged(group: Group): Choice[] {
  const [[first], concs] = [group, concsOf(group)]
  return [[first, isAgentic(first.recipe) ? { 'eval-conc': highest(concs) } : { 'eval-all-concs': true }, concs]]
}

const CHOOSERS: Record<EvalShape, Record<'usual' | 'all', (group: Group) => Choice[]>> = {
  'single-node': { usual: highestAndMedian, all: every },
  'multi-node': { usual: (group) => firstAtHighest(group, MIN_EVAL_CONC), all: merged },
  agentic: { usual: firstAtHighest, all: every },
  'multi-node-agentic': { usual: (group) => firstAtHighest(group, MIN_EVAL_CONC), all: merged },
}

/** By shape, then by group. Last come the later deployments whose multi-node agentic jobs are all too small. */
function standardChoices(drafts: Draft[], allEvals: boolean): Choice[] {
  const eligible = drafts.filter(({ recipe }) => ['8k1k', 'agentic'].includes(bucketOf(recipe)))
  const choices = EVAL_SHAPES.flatMap((shape) =>
    groupsOf(eligible.filter(({ recipe }) => recipe.shape === shape)).flatMap((group) =>
      CHOOSERS[shape][allEvals ? 'all' : 'usual'](group),
    ),
  )
  const needsOne = ({ recipe }: Draft): boolean =>
    recipe.shape === 'multi-node-agentic' && recipe.config.layout.evals.coversSmallDeployments
  const deployments = groupBy(eligible.filter(needsOne), deploymentOf)
  for (const [chosen] of choices) if (needsOne(chosen)) deployments.delete(deploymentOf(chosen))
  return [...choices, ...[...deployments.values()].flatMap((group) => firstAtHighest(group))]
}

/** Evals in the order of their jobs. A standard eval that a vendor's has displaced comes after all of them. */
export function chooseEvals(drafts: Draft[], { allEvals, vendorEvals }: EvalOptions): Draft[] {
  const standard = new Map(
    standardChoices(drafts, allEvals).map(([chosen, marks, concs = chosen.concs]): [Draft, Draft] => {
      const suite = chosen.recipe.config.layout.evals.standardSuite
      return [chosen, { ...chosen, concs, eval: { ...suite, ...marks } }]
    }),
  )
  const vendorEval = (draft: Draft): Draft | undefined => {
    const { config, fields } = draft.recipe
    const suite =
      config.layout.evals.usesVendorSuites && isAgentic(draft.recipe) && vendorEvals.get(fields['model-prefix'])
    return suite
      ? { ...draft, eval: { ...suite, ...(config.multinode && { 'eval-conc': draft.namedConc }) } }
      : undefined
  }
  if (allEvals) return drafts.flatMap((draft) => [vendorEval(draft) ?? [], standard.get(draft) ?? []].flat())
  const inPlace = drafts.flatMap((draft) => {
    const chosen = vendorEval(draft) ?? standard.get(draft)
    return chosen ? { ...chosen, marks: draft } : []
  })
  return [...inPlace, ...[...standard].flatMap(([draft, chosen]) => (vendorEval(draft) ? chosen : []))]
}

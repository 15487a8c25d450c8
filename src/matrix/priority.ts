// Applies the priority policy to jobs. Each job gets queue fields, which the team's scheduler reads to decide what
// runs first: a `priority` score, a `queue-token` that identifies it, and `skip-queue-pr` if a label asks for that.

import { finding, Refusal } from '../findings/finding.js'
import { say, suggestName } from '../findings/text.js'
import { type Job, omitQueueFields, QUEUE_FIELDS } from '../jobs/job.js'
import { readSizeField } from '../keys/recipe.js'
import type { Policy } from '../project/priority-policy.js'
import { canonicalJson, type Fields, lookUp, omitNulls, sha256, sum } from '../values.js'

/** What a job's queue fields depend on, apart from the job and the policy. */
export interface QueueContext {
  eventName: string
  runId: string
  runAttempt: string
  /** The pull request's labels, in lower case. */
  labels: string[]
  pullNumber?: number
  /** The input `priority-criteria`, in lower case. If it is given, only the job adjustments that it names count. */
  criteria?: string[]
}

/** `path` is the job's place in `search-space-config`, such as `single_node/8k1k/0`. */
export type GetQueueFields = (job: Job, path: string) => Fields

/** Job fields for which the policy has a table of scores by value, such as `precision: { fp4: 0.75 }`. */
const SCORED_FIELDS = ['precision', 'spec-decoding', 'model-prefix'] as const

/** Criteria that every policy accepts. The rest are the names in its tables. */
const FIXED_CRITERIA = ['multi-node', 'agentic', 'eval-only', 'patchwork', 'checklist-complete']

const QUEUE_TOKEN_LENGTH = 32

function refuseUnknownCriteria({ adjustments = {}, file }: Policy, criteria: string[]): void {
  const tables = [...SCORED_FIELDS, 'framework-prefix'] as const
  const namesInTables = tables.flatMap((table) => Object.keys(adjustments[table] ?? {}))
  const known = [...FIXED_CRITERIA, ...namesInTables].map((name) => name.toLowerCase())
  const unknown = criteria.filter((criterion) => !known.includes(criterion))
  const findings = unknown.map((criterion) => {
    const message = say`${'priority-criteria'} has ${criterion}, which the policy lacks.`
    return finding('invalid-input', { file, line: 1 }, message, `${suggestName(criterion, known)}Correct or remove it.`)
  })
  if (findings.length > 0) throw new Refusal(findings)
}

function hasAnyLabel(context: QueueContext, names: string[] = []): boolean {
  return names.some((name) => context.labels.includes(name))
}

/** A pull request that is marked as patchwork gives all its jobs one fixed score, unless another label waives that. */
function findPatchworkScore(policy: Policy, context: QueueContext): number | undefined {
  const patchwork = policy.labels?.patchwork
  const isMarked = hasAnyLabel(context, patchwork?.names) || context.criteria?.includes('patchwork')
  if (!isMarked || hasAnyLabel(context, patchwork?.['waived-by'])) return undefined
  return patchwork?.score ?? policy['patchwork-score']
}

/** The scores that all jobs of a run get: the base score, and those for the event and for a completed checklist. */
function listRunScores(policy: Policy, context: QueueContext): number[] {
  const scores = [policy['base-score'], lookUp(policy.adjustments?.event, context.eventName) ?? 0]
  const checklist = policy.labels?.['checklist-complete']
  if (hasAnyLabel(context, checklist?.names) || context.criteria?.includes('checklist-complete')) {
    scores.push(checklist?.adjustment ?? policy.adjustments?.['checklist-complete'] ?? 0)
  }
  return scores
}

/** The scores that depend on the job itself. */
function listJobScores({ kind, fields, isEval }: Job, { adjustments = {} }: Policy, criteria?: string[]): number[] {
  const isEnabled = (criterion: string): boolean => !criteria || criteria.includes(criterion.toLowerCase())
  const scores: number[] = []
  if (kind.startsWith('multi-node') && isEnabled('multi-node')) scores.push(adjustments['multi-node'] ?? 0)
  if (kind.includes('agentic') && isEnabled('agentic')) scores.push(adjustments.agentic ?? 0)
  if (isEval && isEnabled('eval-only')) scores.push(adjustments['eval-only'] ?? 0)

  for (const field of SCORED_FIELDS) {
    const value = String(fields[field])
    if (isEnabled(value)) scores.push(lookUp(adjustments[field], value) ?? 0)
  }

  // The prefix `dynamo` matches `dynamo` and `dynamo-trt`. If several match, any of them enables the first one's score.
  const frameworkScores = adjustments['framework-prefix'] ?? {}
  const prefixes = Object.keys(frameworkScores).filter((prefix) => `${fields.framework}-`.startsWith(`${prefix}-`))
  const [firstPrefix] = prefixes
  if (firstPrefix !== undefined && prefixes.some(isEnabled)) scores.push(frameworkScores[firstPrefix] ?? 0)

  const additionalNodes = Math.max(0, readSizeField(fields, 'node-count') - 1)
  scores.push(additionalNodes * (adjustments['additional-node'] ?? 0))
  return scores
}

/** The sum with three decimals. It adds whole billionths, so that 0.0005 rounds away from zero, as it does on paper. */
function formatTotal(scores: number[]): string {
  const billionths = sum(scores.map((score) => Math.round((score || 0) * 1e9)))
  const thousandths = Math.sign(billionths) * Math.round(Math.abs(billionths) / 1e6)
  return (thousandths / 1e3).toFixed(3)
}

function createQueueToken(job: Job, path: string, { runId, runAttempt }: QueueContext): string {
  return sha256(`${runId}:${runAttempt}:${path}:${canonicalJson(omitQueueFields(job))}`).slice(0, QUEUE_TOKEN_LENGTH)
}

/** Returns the function that gives each job of a run its queue fields. Refuses criteria that the policy lacks. */
export function createQueueFieldsGetter(policy: Policy, context: QueueContext): GetQueueFields {
  refuseUnknownCriteria(policy, context.criteria ?? [])
  const patchworkScore = findPatchworkScore(policy, context)
  const runScores = listRunScores(policy, context)
  const skipLabel = policy.labels?.['skip-queue']?.name
  const skipsQueue = skipLabel !== undefined && context.labels.includes(skipLabel)

  return (job, path) => {
    const scores =
      patchworkScore === undefined ? [...runScores, ...listJobScores(job, policy, context.criteria)] : [patchworkScore]
    const queueFields: Fields = { priority: formatTotal(scores), 'queue-token': createQueueToken(job, path, context) }
    if (skipsQueue) queueFields['skip-queue-pr'] = context.pullNumber
    // A job from the team's own generator keeps the queue fields that it came with.
    const alreadySet = QUEUE_FIELDS.filter((name) => name in job.fields)
    return omitNulls<Fields, string>(queueFields, ...alreadySet)
  }
}

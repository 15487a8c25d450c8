import { finding, Refusal } from '../findings/finding.js'
import { say, suggest } from '../findings/text.js'
import { type Job, QUEUE_FIELDS, stableFields } from '../jobs/job.js'
import { sizeIn } from '../keys/recipe.js'
import type { Policy } from '../project/priority-policy.js'
import { canonicalJson, carried, type Fields, lookUp, sha256, sum } from '../values.js'

/** What a job's place in the queue depends on, beside the job. */
export interface QueueContext {
  eventName: string
  runId: string
  runAttempt: string
  /** In lower case. */
  labels: string[]
  pullNumber?: number
  /** In lower case. Where given, only the adjustments that it names count. */
  criteria?: string[]
}

/** The queue fields of a job, from the job and its path in `search-space-config`. */
export type Queue = (job: Job, path: string) => Fields

const BY_VALUE = ['precision', 'spec-decoding', 'model-prefix'] as const

function checkCriteria({ adjustments = {}, file }: Policy, criteria: string[]): void {
  const tables = [...BY_VALUE, 'framework-prefix' as const].flatMap((name) => Object.keys(adjustments[name] ?? {}))
  const known = ['multi-node', 'agentic', 'eval-only', 'patchwork', 'checklist-complete', ...tables].map((word) =>
    word.toLowerCase(),
  )
  const findings = criteria
    .filter((word) => !known.includes(word))
    .map((word) =>
      finding(
        'invalid-input',
        { file, line: 1 },
        say`${'priority-criteria'} has ${word}, which the policy lacks.`,
        `${suggest(word, known)}Correct or remove it.`,
      ),
    )
  if (findings.length > 0) throw new Refusal(findings)
}

/** Adds in billionths, so that 0.0005 rounds up as it does on paper. */
function total(scores: (number | false | undefined)[]): string {
  const billionths = sum(scores.map((score) => Math.round((score || 0) * 1e9)))
  return ((Math.sign(billionths) * Math.round(Math.abs(billionths) / 1e6)) / 1e3).toFixed(3)
}

export function queueFor(policy: Policy, context: QueueContext): Queue {
  const { adjustments = {}, labels: { patchwork, 'checklist-complete': checklist, 'skip-queue': skipQueue } = {} } =
    policy
  const { criteria, pullNumber } = context
  checkCriteria(policy, criteria ?? [])
  const hasLabel = (names: string[] = []): boolean => names.some((name) => context.labels.includes(name.toLowerCase()))
  const counts = (word: string): boolean => criteria?.includes(word.toLowerCase()) ?? true
  const isPatchwork =
    (hasLabel(patchwork?.names) || criteria?.includes('patchwork')) && !hasLabel(patchwork?.['waived-by'])

  const patchworkScore = patchwork?.score ?? policy['patchwork-score']
  const isComplete = hasLabel(checklist?.names) || criteria?.includes('checklist-complete')

  const priority = ({ kind, fields, isEval }: Job): string => {
    if (isPatchwork && patchworkScore !== undefined) return total([patchworkScore])
    const frameworks = Object.entries(adjustments['framework-prefix'] ?? {}).filter(([prefix]) =>
      `${fields.framework}-`.startsWith(`${prefix}-`),
    )
    return total([
      policy['base-score'],
      lookUp(adjustments.event, context.eventName),
      kind.startsWith('multi-node') && counts('multi-node') && adjustments['multi-node'],
      kind.includes('agentic') && counts('agentic') && adjustments.agentic,
      isEval && counts('eval-only') && adjustments['eval-only'],
      ...BY_VALUE.map((name) => counts(String(fields[name])) && lookUp(adjustments[name], String(fields[name]))),
      frameworks.some(([prefix]) => counts(prefix)) && frameworks[0]?.[1],
      (adjustments['additional-node'] ?? 0) * Math.max(0, sizeIn(fields, 'node-count') - 1),
      isComplete && (checklist?.adjustment ?? adjustments['checklist-complete']),
    ])
  }

  const skip = skipQueue && hasLabel([skipQueue.name]) ? { 'skip-queue-pr': pullNumber } : {}
  return (job, path) => {
    const fields: Fields = job.fields
    const token = sha256(`${context.runId}:${context.runAttempt}:${path}:${canonicalJson(stableFields(job))}`).slice(
      0,
      32,
    )
    // A job from outside keeps those that it came with.
    return carried<Fields, string>(
      { priority: priority(job), 'queue-token': token, ...skip },
      ...QUEUE_FIELDS.filter((name) => name in fields),
    )
  }
}

// The pipeline that both the action and the command line run: revisions in, an outcome out.
// It is pure: it reads files and earlier runs only through the interfaces that the request hands it.

import { applyLevels, asFindings, type Finding, isError } from '../findings/finding.js'
import { count } from '../findings/text.js'
import { createNamedJobs, listJobsToRun, type NamedJob } from '../matrix/listing.js'
import { createQueueFieldsGetter } from '../matrix/priority.js'
import { packIntoShards, pickShard } from '../matrix/shards.js'
import type { KeyDiff } from '../plan/master-diff.js'
import { type PlannedJobs, readSubject, selectJobs } from '../plan/select-jobs.js'
import { filterShorteningLabels } from '../project/settings.js'
import { applyReuse, type ReuseResult } from '../reuse/stage.js'
import { calculateCost } from '../review/cost.js'
import type { Review } from '../review/review.js'
import { addFindingsToRisk } from '../review/risk.js'
import { RULES } from '../rules/list.js'
import { runRules } from '../rules/run.js'
import { scopeOfPlan } from '../rules/scope.js'
import { emptyOutcome, type Outcome } from './outcome.js'
import { describeJobsFile, describeOurPlan, describeReuse } from './reason.js'
import type { SweepRequest } from './request.js'
import { startReview } from './review-stage.js'

/** Never throws: a failure becomes an outcome with findings and no jobs. */
export async function sweep(request: SweepRequest): Promise<Outcome> {
  try {
    const reviewPlan = (request.checks ?? 'all') === 'all' ? startReview(request) : undefined
    const subject = await readSubject(request)
    const planned = await selectJobs(request, subject)
    const named = nameJobs(request, planned)
    const reused = await applyReuse(request, named, planned.change)
    const shards = splitIntoShards(request, planned, reused)
    // These two stages run side by side, so that the files which they need are fetched together.
    const [findings, review] = await Promise.all([
      checkPlan(request, planned, reused, shards),
      reviewPlan?.(planned, reused.jobs),
    ])
    return buildOutcome(request, { planned, reused, shards, findings, review })
  } catch (thrown) {
    return emptyOutcome(request.gate, request.refs, applyLevels(asFindings(thrown), {}))
  }
}

/** Gives each job its name and its priority. A plan with errors has no jobs. */
function nameJobs({ policy, queue }: SweepRequest, { jobs, findings }: PlannedJobs): NamedJob[] {
  if (findings.some(isError)) return []
  return createNamedJobs(jobs, policy && createQueueFieldsGetter(policy, queue))
}

function listChangedKeys({ change }: PlannedJobs): Outcome['changes'] {
  const diffs = [...(change?.keyChanges.keys.values() ?? [])]
  const keysThatAre = (status: KeyDiff['status']): string[] =>
    diffs
      .filter((diff) => diff.status === status)
      .map(({ key }) => key)
      .sort()
  return { added: keysThatAre('added'), removed: keysThatAre('removed'), modified: keysThatAre('modified') }
}

function listNewEntries({ change }: PlannedJobs): Outcome['metadata']['entries'] {
  return change?.entries.map(({ fields }) => fields) ?? []
}

interface Shards {
  count: number
  /** The jobs of the shard that was asked for, or else all that are to run. */
  jobs: NamedJob[]
}

function splitIntoShards({ shard, jobsFile }: SweepRequest, planned: PlannedJobs, reused: ReuseResult): Shards {
  const running = listJobsToRun(reused.jobs)
  // Every shard's outputs repeat these, which leaves less room for jobs. The extras are in two outputs:
  // `search-space-config` and `remaining-search-space-config`.
  const extras = { changelog_metadata: listNewEntries(planned), ...jobsFile?.otherContent }
  const repeatedChars = JSON.stringify([extras, extras, planned.plan.keys, listChangedKeys(planned)]).length
  const shards = packIntoShards(running, repeatedChars)
  return { count: shards.length, jobs: shard === undefined ? running : pickShard(shards, shard) }
}

async function checkPlan(
  { checks = 'all', settings, policy, pullUrl, shard }: SweepRequest,
  planned: PlannedJobs,
  reused: ReuseResult,
  shards: Shards,
): Promise<Finding[]> {
  const raised = [...planned.findings, ...reused.findings]
  if (checks === 'none') return raised.filter(isError)
  const rules = checks === 'all' ? RULES : RULES.filter(({ name }) => settings.rules[name] === 'error')
  const outputs = { jobs: listJobsToRun(reused.jobs), shardCount: shards.count, isSharded: shard !== undefined }
  return runRules({ ...scopeOfPlan(planned, policy), outputs, pullUrl }, raised, rules)
}

interface StageResults {
  planned: PlannedJobs
  reused: ReuseResult
  shards: Shards
  findings: Finding[]
  review?: Review
}

function describeOutcome({ gate, shard, jobsFile }: SweepRequest, { planned, reused, shards }: StageResults): string {
  if (gate.state !== 'open') return gate.reason
  const isShard = shard !== undefined && shards.jobs.length > 0
  const ofShard = isShard ? `Shard ${shard} of ${shards.count} has ${count(shards.jobs.length, 'job')} of ` : ''
  const ofPlan = jobsFile ? describeJobsFile(planned.jobs, jobsFile.file) : describeOurPlan(planned)
  return ofShard + ofPlan + describeReuse(reused.jobs, reused.reuse)
}

/** After an error the review still shows what changed in each key. It shows no jobs, since none will run. */
function withoutJobs(review: Review): Review {
  return { ...review, keys: review.keys.map((key) => ({ ...key, jobs: [], grids: () => [] })) }
}

function buildOutcome(request: SweepRequest, results: StageResults): Outcome {
  const { gate, refs, settings, queue, jobsFile } = request
  const { planned, reused, shards, findings } = results
  const review = results.review && {
    ...results.review,
    risk: results.review.risk && addFindingsToRisk(results.review.risk, findings),
  }
  const changes = listChangedKeys(planned)
  if (findings.some(isError)) {
    return { ...emptyOutcome(gate, refs, findings), changes, review: review && withoutJobs(review) }
  }
  const hasShorteningLabel = filterShorteningLabels(queue.labels, settings.labels).length > 0
  return {
    gate,
    refs,
    reason: describeOutcome(request, results),
    jobs: reused.jobs,
    shard: shards.jobs,
    shardCount: shards.count,
    keys: planned.plan.keys,
    changes,
    metadata: { base_ref: refs.baseRef, head_ref: refs.headRef, entries: listNewEntries(planned) },
    searchSpaceExtras: jobsFile?.otherContent,
    findings,
    review,
    cost: calculateCost(listJobsToRun(reused.jobs), hasShorteningLabel),
    reuse: reused.reuse,
  }
}

// The output `reason`: one or two sentences on why a plan has its jobs, or has none.

import { basename } from 'node:path/posix'
import { count, formatNumber, joinWithAnd, say } from '../findings/text.js'
import { describeSkippedVideo } from '../jobs/generator.js'
import type { Job } from '../jobs/job.js'
import { listJobsToRun, type NamedJob } from '../matrix/listing.js'
import type { PlannedJobs } from '../plan/select-jobs.js'
import type { Reuse } from '../reuse/reuse.js'
import { describeJobTotals, SELECTED_BY } from '../review/job-wording.js'
import { distinct } from '../values.js'

function explainEmptyPlan({ plan, change }: PlannedJobs): string {
  if (plan.skippedVideoKeys?.length) return describeSkippedVideo(plan.skippedVideoKeys)
  if (!change) return 'the generator command matches none'
  if (plan.keys.length > 0) return 'the selected keys yield none with these options'
  const changedKeys = [...change.keyChanges.keys.values()]
  const hasEntryToRun = change.entries.some(({ fields }) => !fields.retired)
  const hasNewPoints = changedKeys.some(({ gained }) => gained.length > 0)
  if (hasEntryToRun || hasNewPoints) return say`${'select'} leaves out what changed`
  if (plan.findings.some(({ rule }) => rule === 'broken-base')) {
    return 'a file does not parse at the base, and nothing else selects a key'
  }
  if (change.entries.length > 0) return 'the new entries only retire keys'
  if (changedKeys.length > 0) return 'the changed keys only lose points or are removed, and no changelog entry is new'
  return 'no key changed, and no changelog entry is new'
}

/** For jobs that we built. */
export function describeOurPlan(planned: PlannedJobs): string {
  const { jobs, plan } = planned
  if (jobs.length === 0) return `No jobs: ${explainEmptyPlan(planned)}.`
  const keys = distinct(jobs.map(({ key }) => key))
  const causes = joinWithAnd(distinct(plan.selections.map(({ by }) => SELECTED_BY[by]))) || 'the generator command'
  return `${describeJobTotals(jobs)} for ${count(keys.length, 'key')}, selected by ${causes}.`
}

/** For the jobs of `jobs-from`. */
export function describeJobsFile(jobs: Job[], file: string): string {
  const source = say`your generator's ${basename(file)}`
  if (jobs.length === 0) return `No jobs: ${source} holds none.`
  const keys = distinct(jobs.map(({ key }) => key)).filter(Boolean)
  const forKeys = keys.length > 0 ? ` for ${count(keys.length, 'key')}` : ''
  const unmatched = jobs.filter(({ key }) => !key).length
  const verb = unmatched === 1 ? 'matches' : 'match'
  const unmatchedNote = unmatched > 0 ? `; ${formatNumber(unmatched)} of them ${verb} no key` : ''
  return `${describeJobTotals(jobs)}${forKeys}, from ${source}${unmatchedNote}.`
}

/** The sentence that follows when jobs are reused, with a space before it. Otherwise nothing. */
export function describeReuse(jobs: NamedJob[], reuse: Reuse | undefined): string {
  if (!reuse || reuse.runs.length === 0) return ''
  const runIds = reuse.runs.map((run) => String(run['run-id']))
  const runs = `${runIds.length === 1 ? 'run' : 'runs'} ${joinWithAnd(runIds)}`
  if (reuse.vouch) return ` None runs: ${say`${reuse.vouch.author}`} vouches for ${runs}.`
  const running = listJobsToRun(jobs).length
  if (running === 0) return ` None runs: all have passed, in ${runs}.`
  return ` ${count(running, 'job runs', 'jobs run')}, and ${count(jobs.length - running, 'is', 'are')} reused from ${runs}.`
}

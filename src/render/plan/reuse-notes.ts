// Renders the plan comment's paragraphs on reuse: which jobs are reused, why a job that has passed runs again, and
// whether the pull request is ready to merge.

import { count, joinWithAnd, say } from '../../findings/text.js'
import { listJobsToRun, type NamedJob } from '../../matrix/listing.js'
import type { Reuse } from '../../reuse/reuse.js'
import type { Outcome } from '../../sweep/outcome.js'
import { distinct, groupBy } from '../../values.js'
import { formatGpuHours } from '../gpu-hours.js'
import { bulletList, foldedSection, joinParagraphs, markdownLink } from '../markdown.js'

/** Reasons for a re-run beyond this many go into a collapsed section. */
const MAX_VISIBLE_CAUSES = 3
const MAX_CAUSES = 20

function describeReusedRuns({ runs, savedGpuHours }: Reuse): string {
  if (runs.length === 0) return ''
  const sources = runs.map(
    (run) => `${count(run['job-count'], 'job')} from ${markdownLink(`run ${run['run-id']}`, run.url)}`,
  )
  const saving = savedGpuHours > 0 ? `, which saves ${formatGpuHours(savedGpuHours)}` : ''
  return `Reused: ${joinWithAnd(sources)}${saving}.`
}

/** `jobs` all passed in the same run, and have the same changed files. */
function describeRerun(jobs: [NamedJob, ...NamedJob[]]): string {
  const { runId, paths = [] } = jobs[0].changedSince ?? {}
  const keys = distinct(jobs.map(({ key }) => key)).filter(Boolean)
  const ofKeys = keys.length > 0 ? say` of ${keys}` : ''
  const cause = paths.length > 0 ? say`${paths} changed` : "files or the key's entries have changed"
  return `${count(jobs.length, 'job')}${ofKeys} passed in run ${runId} and must run again, because ${cause}.`
}

function renderReruns(jobs: NamedJob[]): string {
  const reruns = jobs.filter(({ changedSince }) => changedSince)
  const causes = [...groupBy(reruns, ({ changedSince }) => JSON.stringify(changedSince)).values()]
  const lines = causes.slice(0, MAX_CAUSES).map(describeRerun)
  const unlisted = causes.slice(MAX_CAUSES).flat().length
  if (unlisted > 0) lines.push(`${count(unlisted, 'more job')} must run again too.`)
  const folded = lines.slice(MAX_VISIBLE_CAUSES)
  return joinParagraphs(
    bulletList(lines.slice(0, MAX_VISIBLE_CAUSES)),
    folded.length > 0 && foldedSection('More jobs that run again', bulletList(folded)),
  )
}

/** The comment is written before the jobs run, so it can only say what the merge waits for. */
function describeMergeReadiness({ jobs, gate }: Outcome, { vouch, runs, sourceRunId }: Reuse): string {
  // Jobs can have failed already only if a maintainer's reuse command (`vouch`) names a run with failures.
  const failed = jobs.filter(({ failedIn }) => failedIn !== undefined).length + (vouch?.unmatchedFailures ?? 0)
  if (failed > 0) return `**Not ready to merge:** ${count(failed, 'job')} did not pass in run ${sourceRunId}.`
  const running = listJobsToRun(jobs).length
  const verdict =
    running > 0
      ? `**Not ready to merge** until ${count(running, 'job has', 'jobs have')} passed.`
      : '**Ready to merge:** every planned job has passed.'
  const trimNote = gate.trimConc ? ' The plan is trimmed, so this is not a whole sweep.' : ''
  // A merge can reuse only a single run that holds every result.
  const needsGather = runs.length > 0 && sourceRunId === undefined
  const gatherNote = needsGather
    ? say` The merge runs nothing only if ${'command: gather'} copies the reused results into this run.`
    : ''
  return verdict + trimNote + gatherNote
}

/** Markdown paragraphs, or nothing if reuse is off or this event starts no jobs. */
export function renderReuseNotes(outcome: Outcome): string {
  const { jobs, reuse, gate } = outcome
  if (!reuse || jobs.length === 0 || gate.state !== 'open') return ''
  return joinParagraphs(describeReusedRuns(reuse), renderReruns(jobs), describeMergeReadiness(outcome, reuse))
}

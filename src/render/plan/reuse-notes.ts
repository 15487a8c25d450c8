// What the plan comment says of reuse: what is reused, why a job that has passed runs again, and what is left before the merge.

import { count, joinWithAnd, say } from '../../findings/text.js'
import { listJobsToRun, type NamedJob } from '../../matrix/listing.js'
import type { Reuse } from '../../reuse/reuse.js'
import type { Outcome } from '../../sweep/outcome.js'
import { distinct, groupBy } from '../../values.js'
import { formatGpuHours } from '../gpu-hours.js'
import { bulletList, foldedSection, joinParagraphs, markdownLink } from '../markdown.js'

const MAX_OPEN_CAUSES = 3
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
  if (unlisted > 0) lines.push(`So must ${count(unlisted, 'more job')}.`)
  const folded = lines.slice(MAX_OPEN_CAUSES)
  return joinParagraphs(
    bulletList(lines.slice(0, MAX_OPEN_CAUSES)),
    folded.length > 0 && foldedSection('More jobs that run again', bulletList(folded)),
  )
}

/** The comment is written before the jobs run, so it can only say what the merge waits for. */
function describeWhatIsLeft({ jobs, gate }: Outcome, { vouch, runs, sourceRunId }: Reuse): string {
  const failed = jobs.filter(({ failedIn }) => failedIn !== undefined).length + (vouch?.unmatchedFailures ?? 0)
  if (failed > 0) return `**Not ready to merge:** ${count(failed, 'job')} did not pass in run ${sourceRunId}.`
  const running = listJobsToRun(jobs).length
  const verdict =
    running > 0
      ? `**Not ready to merge** until ${count(running, 'job has', 'jobs have')} passed.`
      : '**Ready to merge:** every planned job has passed.'
  const trimmed = gate.trimConc ? ' The plan is trimmed, so this is not a whole sweep.' : ''
  const isSpread = runs.length > 0 && sourceRunId === undefined
  const gathering = isSpread
    ? say` The merge runs nothing only if ${'command: gather'} copies the reused results into this run.`
    : ''
  return verdict + trimmed + gathering
}

/** Markdown paragraphs, or nothing if reuse is off. */
export function renderReuseNotes(outcome: Outcome): string {
  const { jobs, reuse, gate } = outcome
  if (!reuse || jobs.length === 0 || gate.state !== 'open') return ''
  return joinParagraphs(describeReusedRuns(reuse), renderReruns(jobs), describeWhatIsLeft(outcome, reuse))
}

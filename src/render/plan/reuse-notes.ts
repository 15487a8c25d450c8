// What a reviewer is told of reuse, beyond the counts in the plan's first lines.

import { count, joinWithAnd, say } from '../../findings/text.js'
import type { NamedJob } from '../../matrix/listing.js'
import { listJobsToRun } from '../../matrix/listing.js'
import type { Reuse } from '../../reuse/decision.js'
import type { Outcome } from '../../sweep/outcome.js'
import { groupBy } from '../../values.js'
import { formatGpuHours } from '../gpu-hours.js'
import { markdownLink } from '../markdown.js'

const MOST_CAUSES = 3

function savedNote({ runs, savedGpuHours }: Reuse): string[] {
  const sources = runs.map(
    (run) => `${count(run['job-count'], 'job')} from ${markdownLink(`run ${run['run-id']}`, run.url)}`,
  )
  const saving = savedGpuHours > 0 ? `, which saves ${formatGpuHours(savedGpuHours)}` : ''
  return runs.length > 0 ? [`Reused: ${joinWithAnd(sources)}${saving}.`] : []
}

function againNotes(jobs: NamedJob[]): string[] {
  const again = jobs.flatMap(({ changedSince }) => changedSince ?? [])
  const causes = [...groupBy(again, ({ runId, paths }) => [runId, ...paths].join('\0')).values()]
  const note = ([{ runId, paths }, ...others]: (typeof causes)[0]): string =>
    `${count(others.length + 1, 'job')} passed in run ${runId} and must run again, as files have changed${paths.length > 0 ? say`: ${paths}` : ", or a key's entries"}.`
  const rest = causes.slice(MOST_CAUSES).flat().length
  return [...causes.slice(0, MOST_CAUSES).map(note), ...(rest > 0 ? [`So must ${count(rest, 'more job')}.`] : [])]
}

function spreadNote(jobs: NamedJob[], { runs, hasSurplus, sweepLabel: label }: Reuse): string[] {
  const spread = runs.length + Math.min(1, listJobsToRun(jobs).length)
  const how = label ? say`remove the label ${label} and add it again` : 'add a sweep label'
  const cause = hasSurplus
    ? 'That run also has jobs that the plan has lost'
    : `The results are spread over ${spread} runs`
  return spread > 1 || hasSurplus
    ? [`${cause}, and a merge needs one whole run to reuse. To start one, ${how}, or re-run all jobs.`]
    : []
}

export const reuseNotes = ({ jobs, reuse }: Outcome): string[] =>
  reuse ? [...savedNote(reuse), ...againNotes(jobs), ...spreadNote(jobs, reuse)] : []

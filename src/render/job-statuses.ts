// What became of a run's jobs, as Markdown, for the visualizer comment and the summary of `check`.

import { code, count, formatNumber, joinWithAnd, say } from '../findings/text.js'
import { countUnpassedJobs, hasPassed, type JobStatus, type RunStatus } from '../reuse/status.js'
import type { TicketPayload } from '../sweep/ticket.js'
import { groupBy, sum } from '../values.js'
import { formatGpuHours } from './gpu-hours.js'
import { countBytes, joinParagraphs, markdownLink } from './markdown.js'
import { joinSections, type ListLimits, renderFoldedList, type Section } from './section.js'

const STATES: JobStatus['state'][] = ['passed', 'failed', 'cancelled', 'no result', 'reused', 'running', 'not started']
const MAX_OPEN_KEYS = 10
const MAX_LINKS = 10

/** `rules` are those that the results break, and that the team has raised to errors. */
export const describeBrokenRules = (rules: string[]): string =>
  say`the results break ${rules}, which the settings forbid`

/** One line on whether the pull request is ready to merge. */
export function describeReadiness(
  status: RunStatus,
  { inputs, queue }: TicketPayload,
  brokenRules: string[] = [],
): string {
  const total = count(status.jobs.length, 'planned job')
  const unpassed = countUnpassedJobs(status)
  const isPull = queue.pullNumber !== undefined
  const sentences: string[] = []
  const obstacles: string[] = []
  if (unpassed > 0) {
    obstacles.push(`${formatNumber(unpassed)} of ${total} ${unpassed === 1 ? 'has' : 'have'} not passed`)
  }
  if (brokenRules.length > 0) obstacles.push(describeBrokenRules(brokenRules))
  const standing = status.standingFailures?.map(({ name }) => name) ?? []
  if (standing.length > 0) obstacles.push(say`${standing} did not pass in the last sweep`)
  if (obstacles.length > 0) {
    sentences.push(`❌ **${isPull ? 'Not ready to merge' : 'Not complete'}:** ${obstacles.join(', and ')}.`)
  } else {
    const jobs =
      status.jobs.length === 0 ? 'the change plans no jobs' : `${formatNumber(status.jobs.length)} of ${total} passed`
    sentences.push(`✅ **${isPull ? 'Ready to merge' : 'Complete'}:** ${jobs}.`)
  }
  const { vouch, sourceRunId } = status.reuse ?? {}
  if (vouch) {
    const staleness = vouch.isStale ? ", although it is stale: see the plan's warnings" : ''
    sentences.push(`${say`${vouch.author}`} vouches for run ${sourceRunId}${staleness}.`)
  }
  if (status.jobs.length > 0 && inputs.modifiers.trimConc) {
    sentences.push('The plan was trimmed to the lowest concurrencies, so this is not a whole sweep.')
  }
  if (status.jobs.length > 0 && inputs.modifiers.evalsOnly) {
    sentences.push('The plan was trimmed to its evals, so no benchmark ran.')
  }
  return sentences.join(' ')
}

/** Such as "6 passed and 2 failed". */
function countByState(statuses: JobStatus[]): string {
  const byState = groupBy(statuses, ({ state }) => state)
  const present = STATES.filter((state) => byState.has(state))
  const describe = (state: JobStatus['state']): string =>
    `${formatNumber(byState.get(state)?.length ?? 0)} ${state === 'no result' ? 'with no result' : state}`
  return joinWithAnd(present.map(describe))
}

/** From the worst to the best. */
const MARKS = ['❌', '⚠️', '✅'] as const

function chooseMark(statuses: JobStatus[]): (typeof MARKS)[number] {
  if (statuses.some(({ state }) => state === 'failed')) return '❌'
  return statuses.every(hasPassed) ? '✅' : '⚠️'
}

function renderLinks(title: string, key: string, statuses: JobStatus[]): string {
  const links = statuses.map(({ job, url = '' }) => markdownLink(code(job.name.replace(`${key} `, '')), url))
  return links.length > 0 ? `. ${title}: ${joinWithAnd(links, MAX_LINKS)}` : ''
}

function renderKeyLine([key, statuses]: [string, JobStatus[]]): string {
  const failed = statuses.filter(({ state }) => state === 'failed')
  // Only a cancelled job that had a runner has a link. That is how a time-out ends, so its log is worth reading.
  const cutOff = statuses.filter(({ state, url }) => state === 'cancelled' && url)
  const links = renderLinks('Failed', key, failed) + renderLinks('Cancelled or timed out', key, cutOff)
  return `- ${chooseMark(statuses)} ${key ? say`${key}` : 'No key'}: ${countByState(statuses)}${links}`
}

/** The totals, and a line for each key, the worst first. */
export function renderJobSection(status: RunStatus, { maxOpenLines, maxBytes }: ListLimits): Section {
  const { jobs, reuse } = status
  if (jobs.length === 0) return { open: '', folded: '', isBadNews: false }
  const spent = formatGpuHours(sum(jobs.map(({ gpuHours }) => gpuHours)))
  const saved = reuse?.savedGpuHours ? `, and reuse saved ${formatGpuHours(reuse.savedGpuHours)}` : ''
  const unmatched = reuse?.vouch?.unmatchedFailures
  const unmatchedNote = unmatched
    ? ` Of the reused ones, ${formatNumber(unmatched)} failed, and their names do not say which.`
    : ''
  const totals = `**${count(jobs.length, 'job')}: ${countByState(jobs)}.**${unmatchedNote} This run took ${spent}${saved}.`

  const rank = (statuses: JobStatus[]): number => MARKS.indexOf(chooseMark(statuses))
  const keys = [...groupBy(jobs, ({ job }) => job.key)].sort(([, a], [, b]) => rank(a) - rank(b))
  const list = renderFoldedList(keys, renderKeyLine, 'key', { maxOpenLines, maxBytes: maxBytes - countBytes(totals) })
  return { open: joinParagraphs(totals, list.open), folded: list.folded, isBadNews: countUnpassedJobs(status) > 0 }
}

/** The same, for a page that shows nothing else. */
export function renderJobStatuses(status: RunStatus, maxBytes: number): string {
  return joinSections([renderJobSection(status, { maxOpenLines: MAX_OPEN_KEYS, maxBytes })])
}

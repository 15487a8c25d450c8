// The visualizer comment: whether the pull request is ready, what became of its jobs, how its results compare with
// the published ones, and the links to the dashboard. The newest run is shown in full, and earlier ones are listed.

import { say } from '../../findings/text.js'
import type { ResultsComparison } from '../../results/comparison.js'
import type { RunStatus } from '../../reuse/status.js'
import { distinctBy } from '../../values.js'
import { renderJobSection } from '../job-statuses.js'
import { countBytes, joinParagraphs, type SizeLimit } from '../markdown.js'
import { joinSections } from '../section.js'
import { renderComparisonSections } from './comparison-markdown.js'
import { type ListedRun, readPostedRuns, renderEarlierRuns, renderHeading, renderLinks } from './run-list.js'

export interface RunReport {
  run: ListedRun
  /** Absent if the team wants no links. */
  dashboardUrl?: string
  /** The one repository whose runs the dashboard can show, if that is known and is not this one. */
  dashboardRepository?: string
  /** One line on whether the pull request is ready to merge. */
  readiness?: string
  status?: RunStatus
  comparison?: ResultsComparison
}

/** Room for the blank lines between the parts, and for the fold around the earlier runs. */
const RESERVED_BYTES = 500
/** The jobs' share of the comment, in bytes and in lines on the first screen. */
const JOBS_ALONE = { share: 1, maxOpenLines: 10 }
const JOBS_BESIDE_RESULTS = { share: 1 / 3, maxOpenLines: 4 }

function renderLinksWithNote({ run, dashboardUrl, dashboardRepository }: RunReport): string {
  const links = renderLinks(run, dashboardUrl)
  if (!links) return ''
  const note =
    dashboardRepository &&
    say`<sub>It only finds runs of ${dashboardRepository}. Set ${'visualizer-url'} to your own dashboard, or to ${'none'}.</sub>`
  return joinParagraphs('**On the dashboard:**', links, note)
}

function renderRun(report: RunReport, { limit, restIn }: SizeLimit): string {
  const { run, readiness, status, comparison } = report
  const top = joinParagraphs(renderHeading(run), readiness)
  const links = renderLinksWithNote(report)
  const room = limit - countBytes(top + links)

  const { share, maxOpenLines } = comparison ? JOBS_BESIDE_RESULTS : JOBS_ALONE
  const jobs = status ? [renderJobSection(status, { maxOpenLines, maxBytes: room * share })] : []
  const roomForResults = room - countBytes(joinSections(jobs))
  const results = comparison ? renderComparisonSections(comparison, { limit: roomForResults, restIn }) : []
  // Jobs that did not pass are the worst news. Otherwise readers come for the results.
  const sections = jobs[0]?.isBadNews ? [...jobs, ...results] : [...results, ...jobs]
  return joinParagraphs(top, joinSections(sections, links))
}

/** Run ids can be too large for a number. */
const compareNewestFirst = (a: ListedRun, b: ListedRun): number => Number(BigInt(b.id) - BigInt(a.id))

/** `bodies` are the posted copies of the comment. The newest run stays in full, even if an older one finishes later. */
export function renderVisualizerComment(report: RunReport, bodies: string[], { limit, restIn }: SizeLimit): string {
  const { run, dashboardUrl } = report
  const posted = bodies.map(readPostedRuns)
  const [newerRun] = posted
    .flatMap(({ newest }) => newest ?? [])
    .filter((other) => compareNewestFirst(other, run) < 0)
    .sort(compareNewestFirst)

  const allRuns = [run, ...posted.flatMap(({ newest, earlier }) => (newest ? [newest, ...earlier] : earlier))]
  const earlierRuns = distinctBy(allRuns, ({ id }) => id)
    .filter(({ id }) => id !== (newerRun ?? run).id)
    .sort(compareNewestFirst)

  const room = limit - RESERVED_BYTES
  const bytesForEarlierRuns = countBytes(renderEarlierRuns(earlierRuns, dashboardUrl, room / 2))
  const newestText = newerRun?.text ?? renderRun(report, { limit: room - bytesForEarlierRuns, restIn })
  return joinParagraphs(newestText, renderEarlierRuns(earlierRuns, dashboardUrl, room - countBytes(newestText)))
}

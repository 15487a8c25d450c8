// The visualizer comment. It is its own record: its links say which runs it has seen.

import { count } from '../../findings/text.js'
import { normalizeLineEnds } from '../../project/source.js'
import type { Comparing } from '../../results/curves.js'
import type { RunStatus } from '../../reuse/status.js'
import { distinctBy } from '../../values.js'
import { renderJobStatuses } from '../job-statuses.js'
import { countBytes, foldedSection, joinParagraphs, renderAsManyAsFit, type SizeLimit } from '../markdown.js'
import { curvesMarkdown } from './results-markdown.js'
export interface RunReport {
  url: string
  runId: string
  /** The runs that hold results, which are all that a link may name. */
  runIds: string[]
  status?: RunStatus
  /** One line on whether the pull request is ready to merge. */
  readiness?: string
  comparing?: Comparing
}

const SPARE_SIZE = 500
/** Only at the start of a line, where no text of a result file can stand. */
const OWN_LINK = /(?<=^- (?:Inference: <|Run \d+: \[inference\]\()\S*\?unofficialRun=)\d+(?:,\d+)*/gm
const EARLIER = /\n+<details><summary>[\d,]+ earlier runs?<\/summary>/

const runsIn = (body: string): string[] => body.match(OWN_LINK) ?? []
const firstOf = (ids: string): string => ids.replace(/,.*/, '')
const address = (url: string, page: string, ids: string): string => `${url}/${page}?unofficialRun=${ids}`

function runText(
  { url, runId, runIds, status, readiness, comparing }: RunReport,
  room: number,
  restIn: string,
): string {
  const ids = runIds.join()
  const links = `- Inference: <${address(url, 'inference', ids)}>\n- Evaluation: <${address(url, 'evaluation', ids)}>`
  const top = joinParagraphs(`### Results of run ${runId}`, readiness, runIds.length > 0 && links)
  const left = room - countBytes(top)
  const jobs = status ? renderJobStatuses(status, comparing ? left / 3 : left) : ''
  return joinParagraphs(top, jobs, comparing && curvesMarkdown(comparing, left - countBytes(jobs), restIn))
}

/** This run and those in `bodies`. The newest stands in full, whichever finished last. */
export function visualizerText(report: RunReport, bodies: string[], { limit, restIn }: SizeLimit): string {
  const own = report.runIds.join() || report.runId
  const [newest = own, ...earlier] = distinctBy([own, ...bodies.flatMap(runsIn)], firstOf).sort((a, b) =>
    Number(BigInt(firstOf(b)) - BigInt(firstOf(a))),
  )
  const line = (ids: string): string =>
    `- Run ${firstOf(ids)}: [inference](${address(report.url, 'inference', ids)}), [evaluation](${address(report.url, 'evaluation', ids)})`
  const room = limit - SPARE_SIZE - Math.min(limit / 2, countBytes(earlier.map(line).join('\n')))
  const posted = bodies.map(normalizeLineEnds).find((body) => runsIn(body)[0] === newest)
  const lead =
    newest !== own && posted
      ? posted
          .slice(posted.indexOf('\n') + 1)
          .split(EARLIER)[0]
          ?.trim()
      : runText(
          newest === own ? report : { url: report.url, runId: firstOf(newest), runIds: newest.split(',') },
          room,
          restIn,
        )
  const lines = renderAsManyAsFit(earlier, line, limit - SPARE_SIZE - countBytes(lead ?? ''))
  return joinParagraphs(lead, lines.length > 0 && foldedSection(count(lines.length, 'earlier run'), lines.join('\n')))
}

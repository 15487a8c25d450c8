// The visualizer comment is its own record of the runs that it has seen. This file writes the lines that name runs,
// and reads them back. Comments that earlier releases posted hold these lines too, so their forms must stay readable.

import { count } from '../../findings/text.js'
import { normalizeLineEnds } from '../../project/source.js'
import { foldedSection, renderAsManyAsFit } from '../markdown.js'

export interface ListedRun {
  id: string
  /** The runs that hold its results, which are all that its links may name. With none, it has no links. */
  linkedIds: string[]
}

// Each pattern matches only at the start of a line, where no text from a result file can appear.
const HEADING = /^### Results of run (\d+)/m
const HEADING_LINK = /^- Inference: <\S*\?unofficialRun=([\d,]+)/m
/** Such as `- Run 7: [inference](https://…?unofficialRun=7,5), …`, or `- Run 7` alone. */
const EARLIER_RUN = /^- Run (\d+)(?:: \[inference\]\(\S*\?unofficialRun=([\d,]+))?/gm
const EARLIER_RUNS_FOLD = /^<details><summary>[\d,]+ earlier runs?<\/summary>/m

function buildAddress(dashboardUrl: string, page: 'inference' | 'evaluation', { linkedIds }: ListedRun): string {
  return `${dashboardUrl}/${page}?unofficialRun=${linkedIds.join(',')}`
}

export const renderHeading = ({ id }: ListedRun): string => `### Results of run ${id}`

/** The links of the run that the comment shows in full. Empty if it has none. */
export function renderLinks(run: ListedRun, dashboardUrl: string | undefined): string {
  if (!dashboardUrl || run.linkedIds.length === 0) return ''
  return [
    `- Inference: <${buildAddress(dashboardUrl, 'inference', run)}>`,
    `- Evaluation: <${buildAddress(dashboardUrl, 'evaluation', run)}>`,
  ].join('\n')
}

function renderEarlierRun(run: ListedRun, dashboardUrl: string | undefined): string {
  if (!dashboardUrl || run.linkedIds.length === 0) return `- Run ${run.id}`
  const inference = buildAddress(dashboardUrl, 'inference', run)
  const evaluation = buildAddress(dashboardUrl, 'evaluation', run)
  return `- Run ${run.id}: [inference](${inference}), [evaluation](${evaluation})`
}

/** As many of the runs as fit, folded. Empty if there are none. */
export function renderEarlierRuns(runs: ListedRun[], dashboardUrl: string | undefined, maxBytes: number): string {
  const lines = renderAsManyAsFit(runs, (run) => renderEarlierRun(run, dashboardUrl), maxBytes)
  return lines.length > 0 ? foldedSection(count(lines.length, 'earlier run'), lines.join('\n')) : ''
}

export interface PostedRuns {
  /** The run that the comment shows in full, with all that it says of it. Absent if someone has edited that away. */
  newest?: ListedRun & { text: string }
  earlier: ListedRun[]
}

const toListedRun = (id = '', links = ''): ListedRun => ({ id, linkedIds: links.split(',').filter(Boolean) })

export function readPostedRuns(postedBody: string): PostedRuns {
  const body = normalizeLineEnds(postedBody)
  const earlier = Array.from(body.matchAll(EARLIER_RUN), ([, id, links]) => toListedRun(id, links))
  const heading = HEADING.exec(body)
  if (!heading) return { earlier }
  const [text = ''] = body.slice(heading.index).split(EARLIER_RUNS_FOLD)
  return { newest: { ...toListedRun(heading[1], HEADING_LINK.exec(text)?.[1]), text: text.trim() }, earlier }
}

// The errors and warnings of the plan comment: the first few in plain view, and all of them in a folded list.

import { type Finding, formatFinding, isError } from '../findings/finding.js'
import { count, formatNumber, joinWithAnd, say } from '../findings/text.js'
import { distinct, groupBy } from '../values.js'
import { countBytes, foldedSection, joinParagraphs, renderFirstThatFits } from './markdown.js'

type FindingGroup = [Finding, ...Finding[]]

const MAX_UNFOLDED_ITEMS = 5
/** No item is added once the unfolded ones are this long, so that the top of the comment fits on a screen. */
const MAX_UNFOLDED_BYTES = 1200
const DEFAULT_MAX_PLACES = 3

/** Groups the findings that are the same mistake in different places. */
export function groupSimilarFindings(findings: Finding[]): FindingGroup[] {
  return [...groupBy(findings, ({ rule, level, group }) => JSON.stringify([rule, level, group])).values()]
}

/** Names where a finding is: by its key if that tells it from the first of its group, or else by file and line. */
function namePlace({ key, file, line }: Finding, first: Finding): string {
  if (key && key !== first.key) return key
  return file ? `${file}:${line}` : 'this run'
}

/** Sums up all but the first finding of a group, as in "2 more like it, for `key-a` and `key-b`." */
export function describeSimilarFindings([first, ...others]: FindingGroup, maxPlaces = DEFAULT_MAX_PLACES): string {
  if (others.length === 0) return ''
  const places = distinct(others.map((finding) => namePlace(finding, first)))
  // The places past the limit are only counted, so no time is spent on quoting them.
  const quotedPlaces = places.map((place, index) => (index < maxPlaces ? say`${place}` : ''))
  return `${formatNumber(others.length)} more like it, for ${joinWithAnd(quotedPlaces, maxPlaces)}.`
}

function renderFinding(finding: Finding): string {
  const icon = isError(finding) ? '❌' : '⚠️'
  const place = finding.file ? say`${`${finding.file}:${finding.line}`}, ` : ''
  return `- ${icon} ${formatFinding(finding)} <sub>${place}${finding.rule}</sub>`
}

function renderGroup(group: FindingGroup, maxPlaces?: number): string {
  const first = renderFinding(group[0])
  return group.length > 1 ? `${first}\n  - ${describeSimilarFindings(group, maxPlaces)}` : first
}

function describeTotals(findings: Finding[]): string {
  const errorCount = findings.filter(isError).length
  const warningCount = findings.length - errorCount
  const totals: string[] = []
  if (errorCount > 0) totals.push(count(errorCount, 'error'))
  if (warningCount > 0) totals.push(count(warningCount, 'warning'))
  return joinWithAnd(totals) || 'No warnings'
}

/** Every finding if there is room. Otherwise one for each rule, with ever fewer places, and at last only counts. */
function renderFullList(findings: Finding[], maxBytes: number, restIn: string): string {
  const ruleGroups = [...groupBy(findings, ({ rule }) => rule).values()]
  const renderByRule = (renderRule: (group: FindingGroup) => string): string =>
    joinParagraphs(ruleGroups.map(renderRule).join('\n'), `These are shortened to fit. They are in full in ${restIn}.`)
  return renderFirstThatFits(maxBytes, [
    () => findings.map(renderFinding).join('\n'),
    () => renderByRule((group) => renderGroup(group, Infinity)),
    () => renderByRule((group) => renderGroup(group, 100)),
    () => renderByRule((group) => renderGroup(group, 5)),
    () => renderByRule((group) => `- ${group[0].rule}: ${count(group.length, 'finding')}`),
  ])
}

/** `restIn` names the place that has whatever does not fit in `maxBytes`, such as the job summary. */
export function renderFindingList(findings: Finding[], maxBytes: number, restIn: string): string {
  const groups = groupSimilarFindings(findings)
  const unfoldedItems: string[] = []
  for (const group of groups.slice(0, MAX_UNFOLDED_ITEMS)) {
    if (countBytes(unfoldedItems.join('')) >= MAX_UNFOLDED_BYTES) break
    unfoldedItems.push(renderGroup(group))
  }
  const unfolded = joinParagraphs(`**${describeTotals(findings)}**`, unfoldedItems.join('\n'))
  if (unfoldedItems.length === findings.length) return unfolded

  const total = formatNumber(findings.length)
  const hiddenCount = groups.slice(unfoldedItems.length).flat().length
  const summary = hiddenCount > 0 ? `${formatNumber(hiddenCount)} more, in the list of all ${total}` : `All ${total}`
  return joinParagraphs(
    unfolded,
    foldedSection(summary, renderFullList(findings, maxBytes - countBytes(unfolded), restIn)),
  )
}

// Turns many findings with one cause into one finding, with the other places as related ones. A key often has a dozen
// recipe files that are copies of each other, and one edit to every script would otherwise get a warning for each.

import { type Finding, identifyCause, mergeFindings } from '../findings/finding.js'
import { groupBy } from '../values.js'

/** Up to this many keys or files keep a finding each, so that each gets its annotation and its own words. */
const MAX_SEPARATE_FINDINGS = 3

/** Merges each group of more than `maxSeparate` findings, and keeps the order. */
function mergeGroups(findings: Finding[], identifyGroup: (found: Finding) => string, maxSeparate: number): Finding[] {
  const groups = groupBy(findings, identifyGroup)
  return findings.flatMap((found) => {
    const group = groups.get(identifyGroup(found))
    if (!group || group.length <= maxSeparate) return found
    return found === group[0] ? mergeFindings(group) : []
  })
}

/**
 * Merges the repeats within each key or file, then those that keys share on one line, and then those that many files share.
 * What many keys share in one change comes from one edit. Without a change, each key is a case of its own.
 */
export function mergeByCause(findings: Finding[], isOneChange: boolean): Finding[] {
  const onePerKeyOrFile = mergeGroups(findings, (found) => identifyCause(found) + (found.key ?? found.file), 1)
  const identifyGroup = (found: Finding): string => identifyCause(found) + (isOneChange ? '' : found.key)
  const identifyLine = (found: Finding): string => `${identifyGroup(found)}${found.file}:${found.line}`
  const onePerLine = mergeGroups(onePerKeyOrFile, identifyLine, 1)
  return mergeGroups(onePerLine, identifyGroup, MAX_SEPARATE_FINDINGS)
}

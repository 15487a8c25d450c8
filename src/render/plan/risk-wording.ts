// A change's risk and the people who can approve it, in words, for both the plan comment and the terminal.

import { count, formatNumber, say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS } from '../../limits.js'
import type { Ownership } from '../../review/owners.js'
import type { Review } from '../../review/review.js'
import type { Risk, RiskLevel } from '../../review/risk.js'
import { distinct } from '../../values.js'

const MAX_OWNERS_PER_GROUP = 3
const MAX_OWNER_GROUPS = 3
/** For the owners, and again for the launchers, in the list of paths. */
const MAX_PATH_LINES = 10

const PATH_CAUSES: Record<RiskLevel, string> = {
  Low: 'only master files, the changelog, per-key launch files or docs change',
  Medium: 'files change that many keys may share',
  High: 'workflows, actions, CODEOWNERS or the settings change',
}

/** Says why the risk has its level. */
export function describeRiskCause(risk: Risk): string {
  const causes: string[] = []
  // If something else raised the level, the paths do not explain it.
  if (risk.level === risk.pathLevel) {
    causes.push(risk.paths.length > 0 ? PATH_CAUSES[risk.pathLevel] : 'no file changes')
  }
  if (risk.droppedPoints > 0) {
    causes.push(`${count(risk.droppedPoints, 'published point is', 'published points are')} dropped`)
  }
  if (risk.isLarge) causes.push(`the plan is past ${MAX_MATRIX_JOBS} jobs`)
  return `${causes.join('; ')}.`
}

/** Any one of a path's owners can approve it, so they are joined with "or": "`@a`, `@b`, `@c` or 2 more". */
function listAlternativeOwners(owners: string[]): string {
  const items = owners.slice(0, MAX_OWNERS_PER_GROUP).map((owner) => say`${owner}`)
  if (owners.length > items.length) items.push(`${formatNumber(owners.length - items.length)} more`)
  if (items.length < 2) return items.join('')
  return `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`
}

/** Whom to ask for a review, to follow the word "Ask". Nothing if no changed path has an owner. */
export function describeOwners(ownerships: Ownership[]): string | undefined {
  if (ownerships.length === 0) return undefined
  const groups = ownerships.slice(0, MAX_OWNER_GROUPS).map(({ owners }) => listAlternativeOwners(owners))
  if (ownerships.length > groups.length) groups.push(`and ${formatNumber(ownerships.length - groups.length)} more`)
  return `${groups.join('; ')}.`
}

/** The detail behind the summary: which paths set the risk, who owns which paths, and which keys a launcher serves. */
export function listPathLines({ risk, owners: ownerships, sharedFiles }: Review): string[] {
  const lines: string[] = []
  if (risk && risk.paths.length > 0) lines.push(`Paths of ${risk.pathLevel.toLowerCase()} risk: ${say`${risk.paths}`}`)

  for (const { owners, paths } of ownerships.slice(0, MAX_PATH_LINES)) lines.push(say`${owners} for ${paths}`)
  const otherOwners = distinct(ownerships.slice(MAX_PATH_LINES).flatMap(({ owners }) => owners))
  if (otherOwners.length > 0) lines.push(say`and ${otherOwners}`)

  for (const { path, keys = [] } of sharedFiles.slice(0, MAX_PATH_LINES)) {
    if (keys.length > 0) lines.push(say`${path} serves ${keys}`)
  }
  return lines
}

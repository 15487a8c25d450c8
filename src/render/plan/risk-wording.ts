// A change's risk and the people who can approve it, in words, for both the plan comment and the terminal.

import { count, formatNumber, say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS } from '../../limits.js'
import type { Ownership } from '../../review/owners.js'
import type { Risk, RiskLevel } from '../../review/risk.js'
import { listFirstNames } from './key-wording.js'
import { limitItems, nameFilesBriefly } from './launch-wording.js'

const MAX_OWNERS_PER_GROUP = 6
const MAX_OWNER_GROUPS = 6

const PATH_CAUSES: Record<RiskLevel, string> = {
  Low: 'only master files, the changelog, per-key launch files or docs change',
  Medium: 'it changes files that many keys may share',
  High: 'workflows, actions, CODEOWNERS or the settings change',
}

function describePathCause({ pathLevel, paths }: Risk): string {
  if (paths.length === 0) return 'no file changes'
  return pathLevel === 'Low' ? PATH_CAUSES.Low : `${PATH_CAUSES[pathLevel]} (${listFirstNames(paths)})`
}

/** Says why the risk has its level. */
export function describeRiskCause(risk: Risk): string {
  const causes: string[] = []
  // If something else raised the level, the paths do not explain it.
  if (risk.level === risk.pathLevel) causes.push(describePathCause(risk))
  if (risk.patchesEngine) causes.push('the inference engine is patched, so the image does not run as shipped')
  if (risk.cutsCurve) causes.push("publishing would remove other keys' points from a curve")
  if (risk.droppedPoints > 0) {
    causes.push(`${count(risk.droppedPoints, 'published point is', 'published points are')} dropped`)
  }
  if (risk.isLarge) causes.push(`the plan is past ${MAX_MATRIX_JOBS} jobs`)
  return `${causes.join('; ')}.`
}

/** Any one of a path's owners can approve it, so they are joined with "or": "`@a`, `@b` or `@c`". */
function listAlternativeOwners(owners: string[]): string {
  const items = owners.slice(0, MAX_OWNERS_PER_GROUP).map((owner) => say`${owner}`)
  if (owners.length > items.length) items.push(`${formatNumber(owners.length - items.length)} more`)
  if (items.length < 2) return items.join('')
  return `${items.slice(0, -1).join(', ')} or ${items.at(-1)}`
}

/** Whom to ask for a review of which files, to follow the word "Ask". Nothing if no changed path has an owner. */
export function describeOwners(ownerships: Ownership[]): string | undefined {
  if (ownerships.length === 0) return undefined
  const groups = ownerships.map(
    ({ owners, paths }) => `${listAlternativeOwners(owners)} for ${nameFilesBriefly(paths, 'file')}`,
  )
  return `${limitItems(groups, MAX_OWNER_GROUPS).join('; ')}.`
}

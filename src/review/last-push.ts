// What the latest push to a pull request changed in its plan.
// Between two pushes the base branch moves too, and a merge or a rebase brings its edits into the pull request. So four
// revisions are compared: the pull request's head at each push, and its base at each push. Whatever differs between
// the two heads comes from the push, unless it differs between the two bases in the same way.

import type { ConfigFields } from '../keys/model.js'
import { compileWildcardPattern } from '../keys/patterns.js'
import { subtractPoints } from '../keys/points.js'
import type { Recipe } from '../keys/recipe.js'
import type { Change } from '../plan/change.js'
import { selectKeys } from '../plan/plan.js'
import type { Selector } from '../plan/selection.js'
import { distinct, type Fields } from '../values.js'
import { omitBaseChanges } from './base-changes.js'
import { compareFields, type FieldChange, listFieldChanges } from './field-changes.js'
import type { LaunchChange } from './launch-changes.js'
import { countPointChanges, hasComparablePoints, type PointChanges } from './point-changes.js'
import { listPushedFiles } from './pushed-files.js'

/** What one push did to one config key. */
export interface PushedKey {
  key: string
  /** The key was added or removed, came into the plan or left it, or had errors and has none now. */
  status?: 'added' | 'removed' | 'selected' | 'unselected' | 'fixed'
  /** Absent for a key that was removed. */
  config?: ConfigFields
  /** The key's fields, and the options of the changelog entries that name it. */
  fields: FieldChange[]
  points: PointChanges
}

export interface LastPush {
  /** The pull request's head before the push. */
  previousSha: string
  keys: PushedKey[]
  /** The keys' launch files, and the shared ones. */
  files: LaunchChange[]
}

/** The pull request at one push. */
interface PushState {
  change: Change
  /** The selected keys, each with the options of its new changelog entries, such as `evals-only`. */
  optionsByKey: Map<string, Fields>
}

/** The fields of an entry that say nothing about which of a key's jobs run. */
const DESCRIPTIVE_ENTRY_FIELDS = ['config-keys', 'description', 'pr-link']

function readPushState(change: Change, select: readonly Selector[]): PushState {
  const optionsByKey = new Map<string, Fields>()
  for (const { keys, entry } of selectKeys(change, select)) {
    const options = Object.entries(entry?.fields ?? {}).filter(
      ([name, value]) => value !== false && !DESCRIPTIVE_ENTRY_FIELDS.includes(name),
    )
    for (const key of keys) optionsByKey.set(key, { ...optionsByKey.get(key), ...Object.fromEntries(options) })
  }
  return { change, optionsByKey }
}

function hasErrors(key: string, { keyChanges }: Change): boolean {
  const diff = keyChanges.keys.get(key)
  return diff !== undefined && !hasComparablePoints(diff)
}

function compareRecipes(before: Recipe[], after: Recipe[]): Pick<PushedKey, 'fields' | 'points'> {
  return {
    fields: listFieldChanges(before, after),
    points: countPointChanges({ lost: subtractPoints(before, after), gained: subtractPoints(after, before) }),
  }
}

/** The push's edits to a key's block in its master file. */
function compareDefinitions(key: string, previous: Change, current: Change): Omit<PushedKey, 'key'> {
  const newBase = current.keyChanges.recipesAtBase(key)
  const after = current.catalogue.expand(key).recipes
  // If the pull request had not edited the key, all that now differs from the base comes from this push.
  const earlierEdit = previous.keyChanges.keys.get(key)
  const before = earlierEdit?.after ?? newBase
  const byBase = compareRecipes(earlierEdit?.before ?? newBase, newBase)
  const byBoth = compareRecipes(before, after)

  let status: PushedKey['status']
  if (before.length === 0 && after.length > 0) status = 'added'
  if (before.length > 0 && after.length === 0) status = 'removed'
  return {
    status,
    fields: omitBaseChanges(byBoth.fields, byBase.fields),
    points: {
      added: Math.max(0, byBoth.points.added - byBase.points.added),
      dropped: Math.max(0, byBoth.points.dropped - byBase.points.dropped),
    },
  }
}

/** Whether an entry had a wildcard for a key that did not exist yet. Then the key joins the plan by itself. */
function wouldHaveSelected(key: string, { entries, catalogue }: Change): boolean {
  const patterns = entries.flatMap(({ fields }) => fields['config-keys'])
  return !catalogue.masters.keys.has(key) && patterns.some((pattern) => compileWildcardPattern(pattern)(key))
}

function cameOrWentWithBase(key: string, previous: Change, current: Change): boolean {
  return previous.baseCatalogue.masters.keys.has(key) !== current.baseCatalogue.masters.keys.has(key)
}

/** Returns nothing if the push left the key alone. */
function reviewPushedKey(key: string, previous: PushState, current: PushState): PushedKey | undefined {
  // A key with errors has no fields to compare, and the comment shows its errors.
  if (hasErrors(key, current.change)) return undefined
  const config = current.change.catalogue.expand(key).config?.fields
  if (hasErrors(key, previous.change)) {
    return { key, config, status: config ? 'fixed' : 'removed', fields: [], points: { added: 0, dropped: 0 } }
  }

  const pushed = { key, config, ...compareDefinitions(key, previous.change, current.change) }
  const oldOptions = previous.optionsByKey.get(key)
  const newOptions = current.optionsByKey.get(key)
  if (oldOptions && newOptions) pushed.fields.push(...compareFields(oldOptions, newOptions, []))
  else if (newOptions && !wouldHaveSelected(key, previous.change)) pushed.status ??= 'selected'
  else if (oldOptions && !cameOrWentWithBase(key, previous.change, current.change)) pushed.status ??= 'unselected'

  const { status, fields, points } = pushed
  return status || fields.length > 0 || points.added > 0 || points.dropped > 0 ? pushed : undefined
}

/** False if a master file does not parse, or the project has moved. Keys and files would then only seem to come or go. */
function canCompare(previous: Change, current: Change): boolean {
  const hasBrokenMaster = previous.catalogue.fileErrors.length > 0 || current.catalogue.fileErrors.length > 0
  return !hasBrokenMaster && previous.catalogue.locations.root === current.catalogue.locations.root
}

/** Compares the pull request's change as it was before the push with its change now. */
export async function reviewLastPush(
  previous: Change,
  current: Change,
  { previousSha, select }: { previousSha: string; select: readonly Selector[] },
): Promise<LastPush | undefined> {
  if (!canCompare(previous, current)) return undefined
  const previousState = readPushState(previous, select)
  const currentState = readPushState(current, select)
  const listKeys = ({ change, optionsByKey }: PushState): string[] => [
    ...change.keyChanges.keys.keys(),
    ...optionsByKey.keys(),
  ]
  const keys = distinct([...listKeys(currentState), ...listKeys(previousState)])
    .map((key) => reviewPushedKey(key, previousState, currentState))
    .filter((key) => key !== undefined)
  return { previousSha, keys, files: await listPushedFiles(previous, current) }
}

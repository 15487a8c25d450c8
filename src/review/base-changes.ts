// Takes the base branch's own edits out of a comparison between two heads of a pull request.

import { canonicalJson } from '../values.js'

/** A field, flag or variable with its old and new value. Any other property says where it is. */
interface ValueChange {
  name: string
  before?: unknown
  after?: unknown
}

/** Leaves out what the base branch changed. Where both changed a value, the base's new value is the one to start from. */
export function omitBaseChanges<T extends ValueChange>(changes: T[], baseChanges: T[]): T[] {
  const identifyEdit = ({ name, before, after }: T): string => JSON.stringify([name, before, after])
  const identifyOldValue = (change: T): string => canonicalJson({ ...change, after: null })
  const baseEdits = new Set(baseChanges.map(identifyEdit))
  const baseChangesByOldValue = new Map(baseChanges.map((change) => [identifyOldValue(change), change]))
  return changes
    .filter((change) => !baseEdits.has(identifyEdit(change)))
    .map((change) => {
      const byBase = baseChangesByOldValue.get(identifyOldValue(change))
      return byBase ? { ...change, before: byBase.after } : change
    })
}

/** For each line, how many more times the new text has it than the old. */
function countLineChanges(before: string, after: string): Map<string, number> {
  const counts = new Map<string, number>()
  for (const line of before.split('\n')) counts.set(line, (counts.get(line) ?? 0) - 1)
  for (const line of after.split('\n')) counts.set(line, (counts.get(line) ?? 0) + 1)
  return counts
}

type TextPair = [before: string, after: string]

/** Whether the base branch also added or removed each line that differs between two versions of a file. */
export function areAllLinesFromBase(atHeads: TextPair, atBases: TextPair): boolean {
  const byBase = countLineChanges(...atBases)
  return [...countLineChanges(...atHeads)].every(([line, change]) => {
    const baseChange = byBase.get(line) ?? 0
    return change >= Math.min(0, baseChange) && change <= Math.max(0, baseChange)
  })
}

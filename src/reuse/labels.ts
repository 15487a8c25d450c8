// What the history of a pull request's labels says about its earlier runs.

import { findSweepLabelRole } from '../event/sweep-labels.js'
import type { LabelNames } from '../project/settings.js'
import { highest } from '../values.js'
import type { LabelEvent } from './github.js'

/**
 * When a sweep label was last added, or 0. Adding one asks for a fresh run, and that request must not be forgotten
 * if the run is then cancelled. So no run from before this time is reused, unless a command names it.
 */
export function findLastSweepRequest(events: LabelEvent[], names: LabelNames): number {
  const requests = events.filter(({ label, isAdded }) => isAdded && findSweepLabelRole(label, names))
  return highest([0, ...requests.map(({ createdAt }) => createdAt)])
}

/** The labels that the pull request had at a time. */
export function listLabelsAt(events: LabelEvent[], time: number): string[] {
  const labels = new Set<string>()
  for (const { label, isAdded, createdAt } of events.toSorted((a, b) => a.createdAt - b.createdAt)) {
    if (createdAt > time) break
    if (isAdded) labels.add(label)
    else labels.delete(label)
  }
  return [...labels]
}

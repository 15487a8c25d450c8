// What a reviewer is told about a plan, apart from how it is laid out.

import { pointsOf } from '../jobs/draft.js'
import type { Job } from '../jobs/job.js'
import type { KeyDiff } from '../plan/master-diff.js'
import type { Change, Plan } from '../plan/plan.js'
import type { Selector } from '../plan/selection.js'
import { distinct, distinctBy, groupBy } from '../values.js'
import { type FieldChange, fieldChanges } from './field-changes.js'
import { type Grid, gridsOf } from './grid.js'
import { type LaunchChange, launchChangesIn } from './launch-changes.js'
import { type Ownership, ownersOf } from './owners.js'
import { type Risk, riskOf } from './risk.js'

export interface KeyReview {
  key: string
  status?: KeyDiff['status']
  selectedBy?: Selector
  jobs: Job[]
  descriptions: string[]
  launchFiles: LaunchChange[]
  /** Worked out only if there is room to show them. */
  fields(): FieldChange[]
  grids(): Grid[]
}

export interface Review {
  keys: KeyReview[]
  risk?: Risk
  owners: Ownership[]
  /** Changed launchers and libraries, which may affect any key and select none. */
  sharedFiles: string[]
}

const SHARED = /(?:^|\/)(?:runners\/launch_[^/]*|benchmarks\/benchmark_lib)\.sh$/

export async function reviewChange(change: Change, plan: Plan, all: Job[]): Promise<Review> {
  const { catalogue, changes, comparison, nearChanges } = change
  const jobs = groupBy(all, ({ key }) => key)
  const launchFiles = groupBy(
    nearChanges.filter(({ changed }) => changed),
    ({ key }) => key,
  )
  const byKey = (selections: Plan['selections']) =>
    groupBy(
      selections.flatMap((selection) =>
        selection.keys.map((key) => ({ by: selection.by, entry: selection.entry, key })),
      ),
      ({ key }) => key,
    )
  const [selections, named] = [byKey(plan.selections), byKey(change.named)]

  const reviewKey = async (key: string): Promise<KeyReview> => {
    const { recipes } = catalogue.expand(key)
    const { before, status } = changes.keys.get(key) ?? { before: recipes }
    // A key at fault has no points, which must not read as all of them removed.
    const isSound = recipes.length > 0 || status === 'removed'
    const files = distinctBy(launchFiles.get(key) ?? [], ({ path, basePath }) => path ?? basePath)
    return {
      key,
      status,
      selectedBy: selections.get(key)?.[0].by,
      jobs: jobs.get(key) ?? [],
      descriptions: distinct(named.get(key)?.flatMap(({ entry }) => entry?.fields.description ?? []) ?? []),
      launchFiles: await Promise.all(files.map(launchChangesIn(comparison))),
      fields: () => (status ? fieldChanges(before, recipes) : []),
      grids: () => (isSound ? gridsOf(before, recipes, jobs.get(key)?.flatMap(({ draft }) => draft ?? []) ?? []) : []),
    }
  }
  const [keys, owners] = await Promise.all([
    Promise.all(distinct([...plan.keys, ...changes.keys.keys(), ...launchFiles.keys()]).map(reviewKey)),
    ownersOf(comparison),
  ])
  return {
    keys,
    owners,
    risk: riskOf(change),
    sharedFiles: comparison.changedPaths.filter((path) => SHARED.test(path)),
  }
}

/** Generated jobs have no base to differ from. */
export function reviewJobs(all: Job[]): Review {
  const keys = Array.from(
    groupBy(
      all.filter(({ key }) => key),
      ({ key }) => key,
    ),
    ([key, jobs]): KeyReview => {
      const drafts = jobs.flatMap(({ draft }) => draft ?? [])
      const grids = (): Grid[] => gridsOf(drafts.map(pointsOf), drafts.map(pointsOf), drafts)
      return { key, jobs, descriptions: [], launchFiles: [], fields: () => [], grids }
    },
  )
  return { keys, owners: [], sharedFiles: [] }
}

// What a reviewer is told about a plan, apart from how it is laid out.

import { jobCount, pointsOf } from '../jobs/draft.js'
import type { LaunchFile } from '../launch/launch-files.js'
import { isLauncher, keysOfLauncher } from '../launch/launchers.js'
import type { NamedJob } from '../matrix/listing.js'
import { isReused } from '../matrix/listing.js'
import { jobsIfAppended } from '../plan/append-only.js'
import type { KeyDiff } from '../plan/master-diff.js'
import type { Change, Plan } from '../plan/plan.js'
import type { Selector } from '../plan/selection.js'
import { distinct, distinctBy, groupBy, sum } from '../values.js'
import { type FieldChange, fieldChanges } from './field-changes.js'
import { type Grid, gridsOf } from './grid.js'
import { type LaunchChange, launchChangesIn } from './launch-changes.js'
import { type Ownership, ownersOf } from './owners.js'
import type { PointChanges } from './point-changes.js'
import { isSound, pointChanges } from './point-changes.js'
import { type Risk, riskOf } from './risk.js'

export interface KeyReview {
  key: string
  status?: KeyDiff['status']
  selectedBy?: Selector
  jobs: NamedJob[]
  descriptions: string[]
  launchFiles: LaunchChange[]
  /** Worked out only if there is room to show them. */
  fields(): FieldChange[]
  points(): PointChanges
  grids(): Grid[]
}

export interface SharedFile {
  path: string
  /** For a launcher, the keys that it serves. */
  keys?: string[]
}

export interface Review {
  keys: KeyReview[]
  risk?: Risk
  owners: Ownership[]
  /** Changed launchers and libraries, which may affect any key and select none. */
  sharedFiles: SharedFile[]
  /** How many jobs fewer would run with `append-only`. */
  appendOnlySaves?: number
}

const BENCHMARK_LIBRARY = /(?:^|\/)benchmarks\/benchmark_lib\.sh$/

const NO_POINTS: PointChanges = { added: 0, dropped: 0 }

/** Only for a whole plan of ours, in which the old points would run on the files that they had. */
function appendOnlySavings(
  { changes, catalogue, launchFiles }: Change,
  plan: Plan,
  jobs: NamedJob[],
): number | undefined {
  const isWhole = sum(plan.recipes.map(jobCount)) === jobs.filter(({ isEval }) => !isEval).length
  if (!isWhole || jobs.some((job) => !job.isOurs || isReused(job))) return undefined
  const left = jobsIfAppended(plan.selections, changes, catalogue)
  const oldFiles = (): LaunchFile[] => plan.keys.flatMap((key) => launchFiles.ofRecipes(changes.before(key)))
  return left && left < jobs.length && !oldFiles().some(({ isEdited }) => isEdited) ? jobs.length - left : undefined
}

export async function reviewChange(change: Change, plan: Plan, all: NamedJob[]): Promise<Review> {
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
    const diff = changes.keys.get(key)
    const { before = recipes, status } = diff ?? {}
    const files = distinctBy(launchFiles.get(key) ?? [], ({ path, basePath }) => path ?? basePath)
    return {
      key,
      status,
      selectedBy: selections.get(key)?.[0].by,
      jobs: jobs.get(key) ?? [],
      descriptions: distinct(named.get(key)?.flatMap(({ entry }) => entry?.fields.description ?? []) ?? []),
      launchFiles: await Promise.all(files.map(launchChangesIn(comparison))),
      fields: () => (status ? fieldChanges(before, recipes) : []),
      points: () => (diff && isSound(diff) ? pointChanges(diff) : NO_POINTS),
      grids: () => (!diff || isSound(diff) ? gridsOf(before, recipes, jobs.get(key) ?? []) : []),
    }
  }
  const [keys, owners] = await Promise.all([
    Promise.all(distinct([...plan.keys, ...changes.keys.keys(), ...launchFiles.keys()]).map(reviewKey)),
    ownersOf(comparison),
  ])
  return {
    keys,
    owners,
    risk: riskOf(change, all.length),
    appendOnlySaves: appendOnlySavings(change, plan, all),
    sharedFiles: comparison.changedPaths
      .filter((path) => isLauncher(path) || BENCHMARK_LIBRARY.test(path))
      .map((path) => ({ path, keys: isLauncher(path) ? keysOfLauncher(path, catalogue) : undefined })),
  }
}

/** Generated jobs have no base to differ from. */
export function reviewJobs(all: NamedJob[]): Review {
  const keys = Array.from(
    groupBy(
      all.filter(({ key }) => key),
      ({ key }) => key,
    ),
    ([key, jobs]): KeyReview => {
      const drafts = jobs.flatMap(({ draft }) => draft ?? [])
      const grids = (): Grid[] => gridsOf(drafts.map(pointsOf), drafts.map(pointsOf), jobs)
      return { key, jobs, descriptions: [], launchFiles: [], fields: () => [], points: () => NO_POINTS, grids }
    },
  )
  return { keys, owners: [], sharedFiles: [] }
}

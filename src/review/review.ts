// Gathers what a reviewer needs to know about a plan: what changed in each key, the risk, and who can approve.
// This is data only. The renderers lay it out for the comment and the terminal.

import { countRecipeJobs, getDraftPoints } from '../jobs/draft.js'
import type { ConfigFields } from '../keys/model.js'
import type { LaunchFile } from '../launch/launch-files.js'
import { isReused, type NamedJob } from '../matrix/listing.js'
import { countJobsIfAppendOnly } from '../plan/append-only.js'
import type { Change } from '../plan/change.js'
import type { KeyDiff } from '../plan/master-diff.js'
import type { Plan } from '../plan/plan.js'
import type { Selection, Selector } from '../plan/selection.js'
import { distinct, distinctBy, groupBy, groupByEach, sum } from '../values.js'
import { type Descriptions, groupDescriptions } from './descriptions.js'
import { type FieldChange, listFieldChanges } from './field-changes.js'
import { buildGrids, type Grid } from './grid.js'
import type { LastPush } from './last-push.js'
import { createLaunchFileComparer, type LaunchChange } from './launch-changes.js'
import { type LaunchSettings, readLaunchSettings } from './launch-settings.js'
import { findCodeOwners, type Ownership } from './owners.js'
import { countPointChanges, hasComparablePoints, type PointChanges } from './point-changes.js'
import { assessRisk, type Risk } from './risk.js'
import { type ReadOptionally, reviewSharedFiles, type SharedFile } from './shared-scripts.js'

/** One config key that the change edits or selects. */
export interface KeyReview {
  key: string
  /** Absent if the key's block in the master file did not change. */
  status?: KeyDiff['status']
  /** What put the key in the plan. Absent if nothing did. */
  selectedBy?: Selector
  jobs: NamedJob[]
  /** Absent if the key was removed or has errors. */
  config?: ConfigFields
  /** What the new changelog entries say about this key and no other. */
  descriptions: string[]
  /** Only those that changed. */
  launchFiles: LaunchChange[]
  /** What its new launch files set. For a new key, that is all of its files. */
  launchSettings: LaunchSettings[]
  // These three are functions because they are slow, and a large plan has no room to show them for most keys.
  fields(): FieldChange[]
  points(): PointChanges
  grids(): Grid[]
}

export interface Review {
  keys: KeyReview[]
  /** Absent if there is no change to rate, as when jobs are generated for named keys. */
  risk?: Risk
  owners: Ownership[]
  sharedFiles: SharedFile[]
  /** What the new changelog entries say about several keys at once. */
  sharedDescriptions: Descriptions[]
  /** Only for a push to a pull request whose earlier head could be read. */
  lastPush?: LastPush
  /** How many fewer jobs would run if the changelog entries said `append-only`. */
  jobsSavedByAppendOnly?: number
}

/** What the plan and the change hold for one key. */
interface KeyInputs {
  jobs: NamedJob[]
  /** The selections that put the key in the plan. */
  selections: Selection[]
  descriptions: string[]
  changedLaunchFiles: LaunchFile[]
}

const NO_POINT_CHANGES: PointChanges = { added: 0, dropped: 0 }

/** Returns nothing unless `append-only`, which runs only the new points, is both safe and cheaper. */
function countAppendOnlySavings(change: Change, plan: Plan, jobs: NamedJob[]): number | undefined {
  // The counts are comparable only if we built the jobs, and none was trimmed or reused.
  const benchmarkCount = jobs.filter((job) => !job.isEval).length
  if (benchmarkCount !== sum(plan.recipes.map(countRecipeJobs))) return undefined
  if (jobs.some((job) => job.source === 'jobs-from' || isReused(job))) return undefined

  const appendedCount = countJobsIfAppendOnly(plan.selections, change.keyChanges, change.catalogue)
  if (!appendedCount || appendedCount >= jobs.length) return undefined

  // If a launch file changed, the old points must be measured again.
  const oldLaunchFiles = plan.keys.flatMap((key) => change.launchFiles.forRecipes(change.keyChanges.recipesAtBase(key)))
  if (oldLaunchFiles.some((file) => file.isEdited)) return undefined
  return jobs.length - appendedCount
}

async function reviewKey(key: string, change: Change, inputs: KeyInputs): Promise<KeyReview> {
  const diff = change.keyChanges.keys.get(key)
  const after = change.catalogue.expand(key).recipes
  const before = diff?.before ?? after
  const isInvalid = diff !== undefined && !hasComparablePoints(diff)
  const launchFiles = distinctBy(inputs.changedLaunchFiles, ({ path, basePath }) => path ?? basePath)
  const newFiles =
    diff?.status === 'added' ? change.launchFiles.forKey(key) : launchFiles.filter((file) => !file.basePath)
  const [launchChanges, launchSettings] = await Promise.all([
    Promise.all(launchFiles.map(createLaunchFileComparer(change.comparison))),
    readLaunchSettings(newFiles, change.comparison.head),
  ])
  return {
    key,
    status: diff?.status,
    selectedBy: inputs.selections[0]?.by,
    jobs: inputs.jobs,
    config: after[0]?.config.fields,
    descriptions: inputs.descriptions,
    launchFiles: launchChanges,
    launchSettings,
    fields: () => (diff ? listFieldChanges(before, after) : []),
    points: () => (diff && !isInvalid ? countPointChanges(diff) : NO_POINT_CHANGES),
    grids: () => (isInvalid ? [] : buildGrids(before, after, inputs.jobs)),
  }
}

/** Reviews each key that is in the plan, was edited, or has an edited launch file. */
function reviewKeys(change: Change, plan: Plan, jobs: NamedJob[], descriptions: Descriptions[]): Promise<KeyReview[]> {
  const jobsByKey = groupBy(jobs, ({ key }) => key)
  const selectionsByKey = groupByEach(plan.selections, ({ keys }) => keys)
  const ownDescriptions = descriptions.filter((group) => group.keys.length === 1)
  const descriptionsByKey = new Map(ownDescriptions.map((group) => [group.keys[0], group.texts]))
  const changedLaunchFiles = change.candidateLaunchFiles.filter((file) => file.affectsKey)
  const launchFilesByKey = groupBy(changedLaunchFiles, ({ key }) => key)

  const keys = distinct([...plan.keys, ...change.keyChanges.keys.keys(), ...launchFilesByKey.keys()])
  const reviews = keys.map((key) =>
    reviewKey(key, change, {
      jobs: jobsByKey.get(key) ?? [],
      selections: selectionsByKey.get(key) ?? [],
      descriptions: descriptionsByKey.get(key) ?? [],
      changedLaunchFiles: launchFilesByKey.get(key) ?? [],
    }),
  )
  return Promise.all(reviews)
}

/** Reviews a change between two revisions. `jobs` are all of its plan's jobs, the reused ones included. */
export async function reviewChange(
  change: Change,
  plan: Plan,
  jobs: NamedJob[],
  readOptionally: ReadOptionally = (work) => work(change.comparison),
): Promise<Review> {
  const descriptions = groupDescriptions(change.entrySelections)
  const [keys, owners, sharedFiles] = await Promise.all([
    reviewKeys(change, plan, jobs, descriptions),
    findCodeOwners(change.comparison),
    reviewSharedFiles(change, readOptionally),
  ])
  return {
    keys,
    owners,
    risk: assessRisk(change, jobs.length),
    jobsSavedByAppendOnly: countAppendOnlySavings(change, plan, jobs),
    sharedFiles,
    sharedDescriptions: descriptions.filter((group) => group.keys.length > 1),
  }
}

function reviewGeneratedKey(key: string, jobs: NamedJob[]): KeyReview {
  const drafts = jobs.map(({ draft }) => draft).filter((draft) => draft !== undefined)
  return {
    key,
    jobs,
    descriptions: [],
    launchFiles: [],
    launchSettings: [],
    fields: () => [],
    points: () => NO_POINT_CHANGES,
    grids: () => {
      const recipes = drafts.map(getDraftPoints)
      return buildGrids(recipes, recipes, jobs)
    },
  }
}

/** Reviews jobs that were generated on request. There is no base to compare with, so it shows only what will run. */
export function reviewGeneratedJobs(jobs: NamedJob[]): Review {
  const jobsWithKey = jobs.filter(({ key }) => key)
  const jobsByKey = groupBy(jobsWithKey, ({ key }) => key)
  const keys = Array.from(jobsByKey, ([key, keyJobs]) => reviewGeneratedKey(key, keyJobs))
  return { keys, owners: [], sharedFiles: [], sharedDescriptions: [] }
}

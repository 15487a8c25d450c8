// Rates how much care a change needs from its reviewer, by the files that it touches and what is at stake.

import { basename } from 'node:path/posix'
import type { Finding } from '../findings/finding.js'
import { MAX_MATRIX_JOBS } from '../limits.js'
import type { Change } from '../plan/change.js'
import { isDoc } from '../project/locations.js'
import { DEFAULT_SETTINGS_FILE } from '../project/settings.js'
import { groupBy } from '../values.js'
import { countDroppedPoints } from './point-changes.js'

export type RiskLevel = 'Low' | 'Medium' | 'High'

export interface Risk {
  /** The overall rating: `pathLevel`, raised to at least medium by any of the last four fields. */
  level: RiskLevel
  /** The highest level among the changed paths. */
  pathLevel: RiskLevel
  /** The changed paths that have that level. */
  paths: string[]
  /** How many published points the change removes. */
  droppedPoints: number
  /** Whether the plan has more jobs than GitHub allows in one matrix. */
  isLarge: boolean
  /** Whether the change edits the inference engine's own code inside the image. */
  patchesEngine?: boolean
  /** Whether publishing the plan would remove other keys' points from a curve. */
  cutsCurve?: boolean
}

const LEVELS_HIGHEST_FIRST: RiskLevel[] = ['High', 'Medium', 'Low']

/** Whether a file decides what CI runs, or who must approve it. */
function controlsCi(path: string, { catalogue }: Change): boolean {
  return (
    path.startsWith('.github/workflows/') ||
    path.startsWith('.github/actions/') ||
    basename(path) === 'CODEOWNERS' ||
    path === catalogue.settings.file ||
    path === DEFAULT_SETTINGS_FILE
  )
}

/** The files whose effect the plan shows key by key: master files, the changelog, and the keys' launch files. */
function listPerKeyPaths(change: Change): Set<string> {
  const paths = new Set<string>()
  for (const { masters, changelog } of [change.catalogue.locations, change.baseLocations]) {
    for (const path of [...masters, changelog]) paths.add(path)
  }
  // The launch files that keys had at the base count too, so that removing a key with its script is low risk.
  const oldLaunchFiles = [...change.keyChanges.keys.values()].flatMap(({ before }) =>
    change.launchFiles.forRecipes(before),
  )
  for (const { candidatePaths, basePath } of [...change.candidateLaunchFiles, ...oldLaunchFiles]) {
    for (const path of candidatePaths) paths.add(path)
    if (basePath) paths.add(basePath)
  }
  return paths
}

/** Rates a change whose plan has `jobCount` jobs. */
export function assessRisk(change: Change, jobCount: number): Risk {
  const perKeyPaths = listPerKeyPaths(change)
  const ratePath = (path: string): RiskLevel => {
    if (controlsCi(path, change)) return 'High'
    if (perKeyPaths.has(path) || isDoc(path)) return 'Low'
    return 'Medium'
  }
  const pathsByLevel = groupBy(change.comparison.changedPaths, ratePath)
  const pathLevel = LEVELS_HIGHEST_FIRST.find((level) => pathsByLevel.has(level)) ?? 'Low'

  const droppedCount = countDroppedPoints([...change.keyChanges.keys.values()])
  const isLarge = jobCount > MAX_MATRIX_JOBS
  const isRaised = pathLevel === 'Low' && (droppedCount > 0 || isLarge)
  return {
    level: isRaised ? 'Medium' : pathLevel,
    pathLevel,
    paths: pathsByLevel.get(pathLevel) ?? [],
    droppedPoints: droppedCount,
    isLarge,
  }
}

/** The rules run beside the review, so what they find is added to the rating afterwards. */
export function addFindingsToRisk(risk: Risk, findings: Finding[]): Risk {
  const patchesEngine = findings.some(({ rule }) => rule === 'engine-patch')
  const cutsCurve = findings.some(({ rule }) => rule === 'partial-curve')
  const isRaised = risk.level === 'Low' && (patchesEngine || cutsCurve)
  return { ...risk, level: isRaised ? 'Medium' : risk.level, patchesEngine, cutsCurve }
}

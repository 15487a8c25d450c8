import { basename } from 'node:path/posix'
import { MAX_MATRIX_JOBS } from '../limits.js'
import type { Change } from '../plan/plan.js'
import { isDoc } from '../project/locations.js'
import { DEFAULT_SETTINGS_FILE } from '../project/settings.js'
import { droppedPoints } from './point-changes.js'

export type RiskLevel = 'Low' | 'Medium' | 'High'

export interface Risk {
  level: RiskLevel
  /** The highest level among the changed paths, and the paths that have it. */
  pathLevel: RiskLevel
  paths: string[]
  /** What is at stake besides. Either makes the risk at least medium. */
  droppedPoints: number
  isLarge: boolean
}

const RUNS_IN_CI = /^\.github\/(?:workflows|actions)\//

export function riskOf(change: Change, jobCount: number): Risk {
  const { comparison, catalogue, baseLocations, changes, launchFiles, nearChanges } = change
  const { locations, settings } = catalogue
  const ofOldRecipes = [...changes.keys.values()].flatMap(({ before }) => launchFiles.ofRecipes(before))
  const perKey = new Set([
    ...[locations, baseLocations].flatMap(({ masters, changelog }) => [...masters, changelog]),
    ...[...nearChanges, ...ofOldRecipes].flatMap(({ tried, basePath }) => [...tried, basePath]),
  ])
  const levelOf = (path: string): RiskLevel => {
    if (
      RUNS_IN_CI.test(path) ||
      basename(path) === 'CODEOWNERS' ||
      [settings.file, DEFAULT_SETTINGS_FILE].includes(path)
    )
      return 'High'
    return perKey.has(path) || isDoc(path) ? 'Low' : 'Medium'
  }
  const risks = (['High', 'Medium', 'Low'] as const).map((level) => ({
    level,
    paths: comparison.changedPaths.filter((path) => levelOf(path) === level),
  }))
  const { level: pathLevel = 'Low', paths = [] } = risks.find((risk) => risk.paths.length > 0) ?? {}
  const stakes = { droppedPoints: droppedPoints([...changes.keys.values()]), isLarge: jobCount > MAX_MATRIX_JOBS }
  const isRaised = pathLevel === 'Low' && (stakes.droppedPoints > 0 || stakes.isLarge)
  return { level: isRaised ? 'Medium' : pathLevel, pathLevel, paths, ...stakes }
}

import { basename } from 'node:path/posix'
import { DEFAULT_SETTINGS_FILE } from '../files/settings.js'
import type { Change } from '../plan/plan.js'

export interface Risk {
  level: 'Low' | 'Medium' | 'High'
  /** The changed paths of that level. */
  paths: string[]
}

const RUNS_IN_CI = /^\.github\/(?:workflows|actions)\//
const DOCS = /(?:^|\/)docs\/|\.(?:md|mdx|rst)$/i

export function riskOf({ comparison, catalogue, baseLocations, changes, launchFiles, nearChanges }: Change): Risk {
  const { locations, settings } = catalogue
  const ofOldRecipes = [...changes.keys.values()].flatMap(({ before }) => launchFiles.ofRecipes(before))
  const perKey = new Set([
    ...[locations, baseLocations].flatMap(({ masters, changelog }) => [...masters, changelog]),
    ...[...nearChanges, ...ofOldRecipes].flatMap(({ tried, basePath }) => [...tried, basePath]),
  ])
  const levelOf = (path: string): Risk['level'] => {
    if (
      RUNS_IN_CI.test(path) ||
      basename(path) === 'CODEOWNERS' ||
      [settings.file, DEFAULT_SETTINGS_FILE].includes(path)
    )
      return 'High'
    return perKey.has(path) || DOCS.test(path) ? 'Low' : 'Medium'
  }
  const risks = (['High', 'Medium', 'Low'] as const).map((level) => ({
    level,
    paths: comparison.changedPaths.filter((path) => levelOf(path) === level),
  }))
  return risks.find(({ paths }) => paths.length > 0) ?? { level: 'Low', paths: [] }
}

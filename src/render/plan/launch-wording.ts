// Launch files in words, for both the plan comment and the terminal: what changed in them, and what new ones set.

import { basename } from 'node:path/posix'
import { count, formatNumber, joinWithAnd, say } from '../../findings/text.js'
import type { LaunchChange } from '../../review/launch-changes.js'
import type { LaunchSettings, Setting } from '../../review/launch-settings.js'
import type { KeyReview } from '../../review/review.js'
import type { SettingChange } from '../../review/script-changes.js'
import type { SharedFile } from '../../review/shared-scripts.js'
import { groupBy } from '../../values.js'
import { describeValueChange } from './value-wording.js'

/** A line that names one or more launch files, and the lines under it. */
export interface LaunchItem {
  heading: string
  details: string[]
}

const MAX_CHANGES_PER_FILE = 40
const MAX_SETTINGS_PER_SECTION = 60
/** A key may have dozens of recipes. Only this many show how they differ from the rest, each with a few settings. */
const MAX_DETAILED_RECIPES = 12
const MAX_DIFFERING_SETTINGS = 12
const MAX_NAMED_FILES = 2
const MAX_SERVED_KEYS = 40

/** The first items of a list, and then one that counts the rest. */
export function limitItems(items: string[], maxItems: number): string[] {
  if (items.length <= maxItems) return items
  return [...items.slice(0, maxItems), `and ${formatNumber(items.length - maxItems)} more`]
}

/** Such as "`8000` in 2 places and `9000`". */
function describeValues(values: string[]): string {
  const groups = groupBy(values, (value) => value)
  const descriptions = Array.from(groups, ([value, repeats]) => {
    const text = value ? say`${value}` : 'no value'
    return repeats.length > 1 ? `${text} in ${repeats.length} places` : text
  })
  return joinWithAnd(descriptions)
}

/** Such as "added `--port`: `8000`" or "`LEVEL`: `1` → `2`". */
function describeSettingChange({ name, before, after }: SettingChange): string {
  const quotedName = say`${name}`
  const allValues = [...before, ...after]
  const hasValue = allValues.some((value) => value !== '')
  if (allValues.length === 2 && before[0] && after[0]) {
    return `${quotedName}: ${describeValueChange(before[0], after[0])}`
  }
  if (before.length > 0 && after.length > 0) {
    if (hasValue) return `${quotedName}: ${describeValues(before)} → ${describeValues(after)}`
    return `${quotedName}: in ${count(before.length, 'place')} → in ${count(after.length, 'place')}`
  }
  const verb = after.length > 0 ? 'added' : 'removed'
  if (hasValue) return `${verb} ${quotedName}: ${describeValues(allValues)}`
  if (allValues.length > 1) return `${verb} ${quotedName} in ${allValues.length} places`
  return `${verb} ${quotedName}`
}

function listChangeDetails({ changes = [], reads = [] }: LaunchChange): string[] {
  const changeLines = changes.map((change) => {
    const variants = change.variants?.length ? say` in ${change.variants}` : ''
    return describeSettingChange(change) + variants
  })
  const readLines = reads.map(({ name, now }) => (now ? say`now reads ${name}` : say`no longer reads ${name}`))
  return [...limitItems(changeLines, MAX_CHANGES_PER_FILE), ...readLines]
}

/** What follows a file's name. */
function describeStatus(change: LaunchChange, details: string[]): string {
  const status = change.replaces ? say`now serves in place of ${change.replaces}` : change.status
  if (change.isCosmetic) return `${status}: only comments or layout`
  // Only flags and variables are compared, so finding no difference does not show that the edit is harmless.
  return change.changes && details.length === 0 ? `${status}: see its diff` : status
}

/** Names one or two files without their folders, and counts more. */
export function nameFilesBriefly(paths: string[], noun = 'launch file'): string {
  const names = paths.map((path) => basename(path))
  return names.length > MAX_NAMED_FILES ? count(names.length, noun) : say`${names}`
}

/** Files that changed in the same way share an item. */
export function describeLaunchChanges(
  changes: LaunchChange[],
  nameFiles = (paths: string[]): string => say`${paths}`,
): LaunchItem[] {
  const described = changes.map((change) => {
    const details = listChangeDetails(change)
    return { path: change.path, status: describeStatus(change, details), details }
  })
  const groups = groupBy(described, ({ status, details }) => JSON.stringify([status, details]))
  return Array.from(groups.values(), (group) => ({
    heading: `${nameFiles(group.map(({ path }) => path))} ${group[0].status}`,
    details: group[0].details,
  }))
}

/** What changed in a shared script, and then the keys that it serves. */
export function describeSharedFile(file: SharedFile): LaunchItem {
  const details = listChangeDetails(file)
  const heading = `${say`${file.path}`} ${describeStatus(file, details)}`
  if (!file.keys) return { heading, details }
  const keys = limitItems(
    file.keys.map((key) => say`${key}`),
    MAX_SERVED_KEYS,
  )
  return { heading, details: [...details, `serves ${count(file.keys.length, 'key')}: ${keys.join(', ')}`] }
}

/** A line for each section, such as "flags: `--port 8000`, `--trust-remote-code`". */
function listSettingLines(settings: Setting[], isScript: boolean, maxSettings = MAX_SETTINGS_PER_SECTION): string[] {
  const sections = groupBy(settings, ({ section }) => section)
  const lines = Array.from(sections, ([section, sectionSettings]) => {
    const texts = sectionSettings.map(({ text }) => say`${text}`)
    return `${isScript ? section : say`in ${section}`}: ${limitItems(texts, maxSettings).join(', ')}`
  })
  return limitItems(lines, maxSettings)
}

/** A key's recipes mostly repeat each other, so what all of them have is listed once. */
function describeRecipes(recipes: LaunchSettings[], describeFile: (file: LaunchSettings) => string): LaunchItem[] {
  const identify = ({ section, text }: Setting): string => `${section} ${text}`
  const listed = recipes.map((recipe) => ({ recipe, settings: recipe.list() }))
  const uses = groupBy(
    listed.flatMap(({ settings }) => settings),
    identify,
  )
  const isCommon = (setting: Setting): boolean => uses.get(identify(setting))?.length === recipes.length

  const items = listed.map(({ recipe, settings }, index) => {
    const ownSettings = index < MAX_DETAILED_RECIPES ? settings.filter((setting) => !isCommon(setting)) : []
    return { heading: describeFile(recipe), details: listSettingLines(ownSettings, false, MAX_DIFFERING_SETTINGS) }
  })
  const commonLines = listSettingLines(listed[0]?.settings.filter(isCommon) ?? [], false)
  if (commonLines.length === 0) return items
  return [{ heading: `In all ${formatNumber(recipes.length)} recipes below`, details: commonLines }, ...items]
}

/** What a key's new launch files set, and then what changed in its other ones. */
export function describeKeyLaunchFiles({ launchFiles, launchSettings }: KeyReview): LaunchItem[] {
  const addedPaths = new Set(launchFiles.filter(({ status }) => status === 'added').map(({ path }) => path))
  const describeFile = ({ path, variant }: LaunchSettings): string =>
    say`${variant ? `${path}:${variant}` : path}` + (addedPaths.has(path) ? ' added' : '')
  const describeAlone = (file: LaunchSettings): LaunchItem => ({
    heading: describeFile(file),
    details: listSettingLines(file.list(), file.isScript),
  })

  const recipes = launchSettings.filter(({ isScript }) => !isScript)
  const listedPaths = new Set(launchSettings.map(({ path }) => path))
  const otherChanges = launchFiles.filter(({ path, status }) => status !== 'added' || !listedPaths.has(path))
  return [
    ...launchSettings.filter(({ isScript }) => isScript).map(describeAlone),
    ...(recipes.length > 1 ? describeRecipes(recipes, describeFile) : recipes.map(describeAlone)),
    ...describeLaunchChanges(otherChanges),
  ]
}

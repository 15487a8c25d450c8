// A launch file is what a key's job runs: the recipe file that its row names and the shared block under it, or else a
// benchmark script whose name follows from the key's fields. This file finds them in one revision.
// Each cluster's launcher picks the script itself, so the name is a convention here and never decides what a job runs.

import { basename, dirname, join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { isDeprecatedPath } from '../project/locations.js'
import { getRunnerHardware } from '../project/runners.js'
import { distinct, groupBy } from '../values.js'
import { launcherFolder } from './launchers.js'
import { listRecipeFileReferences, sharedBlockFolder, toRepositoryPath } from './recipe-references.js'

/** One script, recipe file or shared block, as one key uses it. */
export interface LaunchFile {
  key: string
  /** The key's recipes that run this file. */
  recipes: [Recipe, ...Recipe[]]
  /** True for a script, false for YAML. */
  isScript: boolean
  /** True for the block over which the key's recipe files are laid. It is only a part of a recipe file. */
  isSharedBlock?: boolean
  /** The paths at which the file may be, the most specific first. */
  candidatePaths: string[]
  /** The first of those paths that exists at the head. */
  path?: string
  /** The file that the same recipes would run at the base. */
  basePath?: string
  /** The selectors with which the key's rows pick variants from a recipe file. */
  selectors: (string | undefined)[]
  /** Whether the file's content differs from the base's. */
  isEdited?: boolean
  /** Whether that edit affects this key. An edit to a recipe file may alter only other keys' variants. */
  affectsKey?: boolean
}

/** One recipe's use of a launch file. */
interface LaunchFileUse {
  recipe: Recipe
  isScript: boolean
  isSharedBlock?: boolean
  /** The names that a script may have, or the one path of a recipe file. */
  names: string[]
  selectors: LaunchFile['selectors']
}

type Project = Pick<Catalogue, 'revision' | 'locations' | 'settings'>
type ScriptPatterns = Project['settings']['launchFiles']
const FIXED_LENGTH_FOLDER = 'benchmarks/single_node/fixed_seq_len'
/** These frameworks never fall back to a script whose name has no framework in it. */
const FRAMEWORKS_WITH_OWN_SCRIPT = ['trt', 'atom']
/** A placeholder in a script pattern, such as `{precision}`. */
const PLACEHOLDER = /\{[^{}]*\}/g
/** `benchmarks` in `benchmarks/{hw}.sh`. Does not match a first folder that has a placeholder in its name. */
const TOP_FOLDER = /^[^/{]+(?=\/)/

/** The values of the placeholder `{mtp}`, in the order to try. A team's own kind of speculation may have a script of its own. */
function listSpeculationSuffixes(specDecoding: string): string[] {
  if (specDecoding === 'mtp') return ['_mtp']
  return specDecoding === 'none' || specDecoding === 'draft_model' ? [''] : [`_${specDecoding}`, '']
}

/** Fills in the `launch-files` patterns of the settings with a recipe's fields. */
function listScriptNames({ fields }: Recipe, patterns: string[]): string[] {
  const values: Record<string, string> = {
    '{model-prefix}': fields['model-prefix'],
    '{precision}': fields.precision,
    '{hw}': getRunnerHardware(fields.runner),
    '{framework}': fields.framework,
  }
  const frameworkPatterns = patterns.filter((pattern) => pattern.includes('{framework}'))
  const needsFrameworkInName = FRAMEWORKS_WITH_OWN_SCRIPT.includes(fields.framework) && frameworkPatterns.length > 0
  const usablePatterns = needsFrameworkInName ? frameworkPatterns : patterns
  const names = listSpeculationSuffixes(fields['spec-decoding'] ?? 'none')
    .flatMap((suffix) => usablePatterns.map((pattern) => pattern.replaceAll('{mtp}', suffix)))
    .map((pattern) => pattern.replace(PLACEHOLDER, (placeholder) => values[placeholder] ?? placeholder))
  // The pattern `{framework}-disagg` must not repeat the suffix of a framework such as `sglang-disagg`.
  return distinct(names.map((name) => name.replace('-disagg-disagg', '-disagg')))
}

/** The script patterns that apply to a revision. Once `fixed_seq_len/` exists, launchers no longer look in its parent. */
function selectScriptPatterns({ revision, locations, settings }: Project): ScriptPatterns {
  if (!revision.has(join(locations.root, FIXED_LENGTH_FOLDER))) return settings.launchFiles
  const singleNode = settings.launchFiles['single-node']
  const isSuperseded = (pattern: string): boolean =>
    dirname(pattern) === dirname(FIXED_LENGTH_FOLDER) &&
    singleNode.includes(join(FIXED_LENGTH_FOLDER, basename(pattern)))
  return { ...settings.launchFiles, 'single-node': singleNode.filter((pattern) => !isSuperseded(pattern)) }
}

/** The recipe files that a row names and their shared block, or else its one script. Video benchmarks have no script. */
function listUses(recipe: Recipe, root: string, patterns: ScriptPatterns): LaunchFileUse[] {
  const references = listRecipeFileReferences(recipe, root)
  if (references.length > 0) {
    const referencesByPath = groupBy(references, ({ path }) => path)
    const uses = Array.from(
      referencesByPath,
      ([path, toPath]): LaunchFileUse => ({
        recipe,
        isScript: false,
        names: [path],
        selectors: toPath.map(({ selector }) => selector),
      }),
    )
    const blockPath = references[0]?.sharedBlockPath
    if (blockPath) {
      uses.push({ recipe, isScript: false, isSharedBlock: true, names: [blockPath], selectors: [undefined] })
    }
    return uses
  }
  if (recipe.shape === 'video') return []
  return [{ recipe, isScript: true, names: listScriptNames(recipe, patterns[recipe.shape]), selectors: [] }]
}

/** Also lists shared blocks that do not exist, so the same recipes give the same order in every revision. */
export function listPossibleLaunchFiles(recipes: Recipe[], project: Project): LaunchFile[] {
  const { root } = project.locations
  const patterns = selectScriptPatterns(project)
  const allUses = recipes.flatMap((recipe) => listUses(recipe, root, patterns))
  const usesByKeyAndFile = groupBy(allUses, ({ recipe, names }) => [recipe.config.key, ...names].join('\0'))
  return Array.from(usesByKeyAndFile.values(), (uses): LaunchFile => {
    const [{ recipe, names, isScript, isSharedBlock }, ...otherUses] = uses
    const candidates = isScript ? names.map((name) => toRepositoryPath(root, name)) : names
    return {
      key: recipe.config.key,
      recipes: [recipe, ...otherUses.map((use) => use.recipe)],
      isScript,
      isSharedBlock,
      candidatePaths: candidates,
      path: candidates.find((path) => project.revision.has(path)),
      selectors: distinct(uses.flatMap(({ selectors }) => selectors)),
    }
  })
}

/** A missing script or recipe file is a mistake to report, but a repository need not have shared blocks. */
export const isExpected = ({ isSharedBlock, path, basePath }: LaunchFile): boolean =>
  !isSharedBlock || Boolean(path ?? basePath)

/** The launch files of some recipes in one revision: one item for each key and file. */
export function findLaunchFiles(recipes: Recipe[], project: Project): LaunchFile[] {
  return listPossibleLaunchFiles(recipes, project).filter(isExpected)
}

/** The folders that may hold launch files: `benchmarks`, those that the patterns name, and that of the shared blocks. */
export function listLaunchFolders({ locations, settings }: Project): string[] {
  const patterns = Object.values(settings.launchFiles).flat()
  const topFolders = patterns.map((pattern) => TOP_FOLDER.exec(pattern)?.[0] ?? '.')
  const folders = distinct(['benchmarks', ...topFolders]).map((folder) => join(locations.root, folder))
  return [...folders, sharedBlockFolder(locations.root)]
}

/** The scripts, launchers and recipe files among some paths. */
export function filterLaunchPaths(paths: string[], project: Project, fileNames = /\.(?:sh|ya?ml)$/): string[] {
  const folders = [...listLaunchFolders(project), launcherFolder(project.locations.root)]
  // If scripts may be anywhere in the repository, do not take each of its YAML files for a recipe file.
  const isInLaunchFolder = (path: string): boolean =>
    folders.some((folder) => (folder === '.' ? path.endsWith('.sh') : path.startsWith(`${folder}/`)))
  return paths.filter((path) => fileNames.test(path) && !isDeprecatedPath(path) && isInLaunchFolder(path))
}

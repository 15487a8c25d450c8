// Compares the launch files of a change's head with those of its base, to tell which keys an edit affects.

import { basename, dirname } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import type { Locations } from '../project/locations.js'
import { getRunnerHardware } from '../project/runners.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { canonicalJson, distinct, memoize, memoizeWeakly, sha256 } from '../values.js'
import { isExpected, type LaunchFile, listLaunchFolders, listPossibleLaunchFiles } from './launch-files.js'
import { peekField } from './peek-field.js'
import type { Variant } from './recipe-file.js'
import { type PickedVariants, pickVariants, sharedBlockFolder } from './recipe-references.js'

/** With more changed paths than this, parsing every key is quicker than searching each key's text for each path. */
const MAX_PATHS_TO_SEARCH_FOR = 100

/** A hash of a variant's values, to which comments and layout make no difference. */
export const hashVariant = memoizeWeakly((variant: Variant): string => sha256(canonicalJson(variant.values())))

/**
 * The variants that a key uses from a recipe file, at the base and at the head.
 * Undefined unless both files can be read and every selector picks something at the head.
 */
export async function readUsedVariants(
  { path, basePath, selectors }: Pick<LaunchFile, 'path' | 'basePath' | 'selectors'>,
  { base, head }: Pick<Comparison, 'base' | 'head'>,
): Promise<[before: Variant[], after: Variant[]] | undefined> {
  if (!path || !basePath) return undefined
  const pickAll = (revision: Revision, file: string): Promise<PickedVariants[]> =>
    Promise.all(selectors.map((selector) => pickVariants(revision, { path: file, selector })))
  const [before, after] = await Promise.all([pickAll(base, basePath), pickAll(head, path)])
  if (before.some(({ file }) => !file) || after.some(({ variants }) => variants.length === 0)) return undefined
  return [distinct(before.flatMap(({ variants }) => variants)), distinct(after.flatMap(({ variants }) => variants))]
}

/** An edit to a script affects all its keys. One to a recipe file affects only the keys whose variants it alters. */
async function editAffectsKey(file: LaunchFile, comparison: Comparison): Promise<boolean> {
  if (!file.isEdited) return false
  if (file.isScript) return true
  const variants = await readUsedVariants(file, comparison)
  if (!variants) return true
  const [before, after] = variants
  return distinct(before.map(hashVariant)).join() !== distinct(after.map(hashVariant)).join()
}

/** The launch files of a change: those at the head, each compared with what the base had in its place. */
export class LaunchFileComparison {
  /** The changed paths in the folders that hold launch files. */
  readonly changedPaths: string[]
  private readonly scriptPatterns: string[]

  constructor(
    private readonly comparison: Comparison,
    private readonly catalogue: Catalogue,
    private readonly baseLocations: Locations,
  ) {
    const folders = listLaunchFolders(catalogue)
    this.scriptPatterns = Object.values(catalogue.settings.launchFiles).flat()
    this.changedPaths = comparison.affectedPaths.filter((path) =>
      folders.some((folder) => folder === '.' || path.startsWith(`${folder}/`)),
    )
  }

  /** The launch files of some recipes, with `basePath` and `isEdited` filled in. */
  forRecipes(recipes: Recipe[]): LaunchFile[] {
    const { base, head } = this.comparison
    const { settings } = this.catalogue
    const atBase = listPossibleLaunchFiles(recipes, { revision: base, locations: this.baseLocations, settings })
    const files = listPossibleLaunchFiles(recipes, this.catalogue).map((file, index) => {
      const basePath = atBase[index]?.path
      // Compare contents and not paths, so that moving the scripts does not select every key.
      const isEdited = head.fileAt(file.path ?? '')?.id !== base.fileAt(basePath ?? '')?.id
      return { ...file, basePath, isEdited }
    })
    return files.filter(isExpected)
  }

  /** The same for all the recipes of one key. */
  readonly forKey = memoize((key: string): LaunchFile[] => this.forRecipes(this.catalogue.expand(key).recipes))

  /** The launch files of every key that the changed paths might affect, each with `affectsKey` filled in. */
  listPossiblyAffected(): Promise<LaunchFile[]> {
    const files = this.listCandidateKeys().flatMap(this.forKey)
    return Promise.all(
      files.map(async (file) => ({ ...file, affectsKey: await editAffectsKey(file, this.comparison) })),
    )
  }

  /** The keys that may use a changed path. For speed, the others are ruled out by their text and never parsed. */
  private listCandidateKeys(): string[] {
    if (this.changedPaths.length === 0) return []
    if (this.changedPaths.length > MAX_PATHS_TO_SEARCH_FOR) return this.catalogue.keys
    // A key's text holds the names of its recipe files. It never names its shared block, but then it has `srt-recipe-dir`.
    const blockFolder = sharedBlockFolder(this.catalogue.locations.root)
    const changedNames = this.changedPaths.map((path) =>
      dirname(path) === blockFolder ? 'srt-recipe-dir' : basename(path),
    )
    return this.catalogue.filterKeysByText(
      (keyText) => this.mayRunChangedScript(keyText) || changedNames.some((name) => keyText.includes(name)),
    )
  }

  /** Whether a changed path holds the key's model prefix, precision and hardware, as far as its text shows those. */
  private mayRunChangedScript(keyText: string): boolean {
    const isInEveryPattern = (placeholder: string): boolean =>
      this.scriptPatterns.every((pattern) => pattern.includes(placeholder))
    const requiredTexts: string[] = []
    if (isInEveryPattern('{model-prefix}')) requiredTexts.push(peekField(keyText, 'model-prefix') ?? '')
    if (isInEveryPattern('{precision}')) requiredTexts.push(peekField(keyText, 'precision') ?? '')
    if (isInEveryPattern('{hw}')) requiredTexts.push(getRunnerHardware(peekField(keyText, 'runner') ?? ''))
    const prefixes = this.listScriptPrefixes(peekField(keyText, 'multinode') === 'true')
    return this.changedPaths.some(
      (path) => requiredTexts.every((text) => path.includes(text)) && prefixes.some((prefix) => path.includes(prefix)),
    )
  }

  /**
   * Each script pattern up to its first placeholder. Multi-node keys are the slowest to parse, so they get only their
   * own patterns, and an edit to a single-node script rules them out.
   */
  private readonly listScriptPrefixes = memoize((isMultiNode: boolean): string[] =>
    Object.entries(this.catalogue.settings.launchFiles)
      .filter(([shape]) => !isMultiNode || shape.startsWith('multi-node'))
      .flatMap(([, patterns]) => patterns.map((pattern) => pattern.split('{')[0] ?? '')),
  )
}

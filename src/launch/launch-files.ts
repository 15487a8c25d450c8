// Which files launch a key's jobs. Launchers differ by cluster, so this is a convention: it never changes a job.

import { basename, dirname, join } from 'node:path/posix'
import type { Catalogue } from '../keys/catalogue.js'
import type { Recipe } from '../keys/recipe.js'
import { isShelved, type Locations } from '../project/locations.js'
import { hardwareOf } from '../project/runners.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { canonicalJson, distinct, groupBy, memoize, memoizeWeakly, sha256 } from '../values.js'
import { launcherFolder } from './launchers.js'
import { peekField } from './peek-field.js'
import type { Variant } from './recipe-file.js'
import { type Picked, pickVariants, projectPath, recipeRefs } from './recipe-files.js'

/** One script or recipe file, as one key uses it. */
export interface LaunchFile {
  key: string
  recipes: [Recipe, ...Recipe[]]
  isScript: boolean
  /** The names that would serve, the most specific first. */
  tried: string[]
  /** The first of them that exists, at the head and at the base. */
  path?: string
  basePath?: string
  /** The variants that the key's rows pick from a recipe file. */
  selectors: (string | undefined)[]
  /** Whether the file differs from the base's, and whether that reaches the key. */
  isEdited?: boolean
  changed?: boolean
}

type Project = Pick<Catalogue, 'revision' | 'locations' | 'settings'>

/** Past this many changed paths, to parse every key costs less than to look for each path in it. */
const MOST_CLUES = 100
const FIXED_FOLDER = 'benchmarks/single_node/fixed_seq_len'
const NEEDS_OWN_SCRIPT = ['trt', 'atom']

function scriptNames({ fields }: Recipe, patterns: string[]): string[] {
  const values: Record<string, string> = {
    '{model-prefix}': fields['model-prefix'],
    '{precision}': fields.precision,
    '{hw}': hardwareOf(fields.runner),
    '{framework}': fields.framework,
    '{mtp}': fields['spec-decoding'] === 'mtp' ? '_mtp' : '',
  }
  const specific = patterns.filter((pattern) => pattern.includes('{framework}'))
  const usable = NEEDS_OWN_SCRIPT.includes(fields.framework) && specific.length > 0 ? specific : patterns
  const names = usable.map((pattern) => pattern.replace(/\{[^{}]*\}/g, (word) => values[word] ?? word))
  // Some frameworks have the suffix in their own name.
  return distinct(names.map((name) => name.replace('-disagg-disagg', '-disagg')))
}

/** The top folders that hold launch files. A repository without any keeps its scripts elsewhere. */
export function launchFolders({ locations: { root }, settings: { launchFiles } }: Project): string[] {
  const tops = Object.values(launchFiles).flatMap((patterns) =>
    patterns.map((pattern) => /^[^/{]+(?=\/)/.exec(pattern)?.[0] ?? '.'),
  )
  return distinct(['benchmarks', ...tops]).map((top) => join(root, top))
}

/** The launch files of recipes in one revision. */
export function launchFilesOf(recipes: Recipe[], { revision, locations: { root }, settings }: Project): LaunchFile[] {
  // Launchers look directly in `single_node/` only where its folder for fixed lengths does not exist.
  const fixed = settings.launchFiles['single-node']
  const isRetired = (pattern: string): boolean =>
    fixed.includes(join(FIXED_FOLDER, basename(pattern))) && dirname(pattern) === dirname(FIXED_FOLDER)
  const hasFolder = revision.has(join(root, FIXED_FOLDER))
  const patterns = {
    ...settings.launchFiles,
    'single-node': hasFolder ? fixed.filter((pattern) => !isRetired(pattern)) : fixed,
  }
  const uses = recipes.flatMap((recipe) => {
    const refs = recipeRefs(recipe, root)
    const files = distinct(refs.map(({ path }) => path))
    const scripts = files.length > 0 || recipe.shape === 'video' ? [] : [scriptNames(recipe, patterns[recipe.shape])]
    return [...files.map((file) => [file]), ...scripts].map((names) => ({
      recipe,
      refs,
      names,
      isScript: files.length === 0,
    }))
  })
  const groups = groupBy(uses, ({ recipe, names }) => [recipe.config.key, ...names].join('\0'))
  return Array.from(groups.values(), (group) => {
    const [{ recipe, names, isScript }, ...others] = group
    const tried = isScript ? names.map((name) => projectPath(root, name)) : names
    const path = tried.find((name) => revision.has(name))
    const selectors = distinct(
      group.flatMap(({ refs }) => refs.filter((ref) => ref.path === names[0])).map((ref) => ref.selector),
    )
    const own: LaunchFile['recipes'] = [recipe, ...others.map((use) => use.recipe)]
    return { key: recipe.config.key, recipes: own, isScript, tried, path, selectors }
  })
}

export const hashOfVariant = memoizeWeakly((variant: Variant): string => sha256(canonicalJson(variant.values())))

/** A key's variants of a recipe file at the base and at the head. Nothing, unless both can be read and the head has some. */
export async function usedVariants(
  { path, basePath, selectors }: LaunchFile,
  { base, head }: Comparison,
): Promise<[Variant[], Variant[]] | undefined> {
  if (!path || !basePath) return undefined
  const pick = (revision: Revision, file: string): Promise<Picked[]> =>
    Promise.all(selectors.map((selector) => pickVariants(revision, { path: file, selector })))
  const [before, after] = await Promise.all([pick(base, basePath), pick(head, path)])
  if (before.some(({ file }) => !file) || after.some(({ variants }) => variants.length === 0)) return undefined
  return [distinct(before.flatMap(({ variants }) => variants)), distinct(after.flatMap(({ variants }) => variants))]
}

/** The scripts and recipe files among some paths. */
export function launchPathsIn(paths: string[], project: Project): string[] {
  const folders = [...launchFolders(project), launcherFolder(project.locations.root)]
  return paths.filter(
    (path) =>
      /\.(?:sh|ya?ml)$/.test(path) &&
      !isShelved(path) &&
      folders.some((folder) => (folder === '.' ? path.endsWith('.sh') : path.startsWith(`${folder}/`))),
  )
}

/** Launch files at the head, each beside what the base had in its place. */
export class LaunchFiles {
  private readonly patterns: string[]
  /** The changed paths in the folders that hold launch files. */
  readonly changedPaths: string[]

  constructor(
    private readonly comparison: Comparison,
    private readonly catalogue: Catalogue,
    private readonly baseLocations: Locations,
  ) {
    const folders = launchFolders(catalogue)
    this.patterns = Object.values(catalogue.settings.launchFiles).flat()
    this.changedPaths = comparison.reachedPaths.filter((path) =>
      folders.some((folder) => folder === '.' || path.startsWith(`${folder}/`)),
    )
  }

  ofRecipes(recipes: Recipe[]): LaunchFile[] {
    const { base, head } = this.comparison
    const { settings } = this.catalogue
    const atBase = launchFilesOf(recipes, { revision: base, locations: this.baseLocations, settings })
    return launchFilesOf(recipes, this.catalogue).map((file, index) => {
      const basePath = atBase[index]?.path
      // By content, so that moving the scripts does not select every key.
      return { ...file, basePath, isEdited: head.fileAt(file.path ?? '')?.id !== base.fileAt(basePath ?? '')?.id }
    })
  }

  readonly of = memoize((key: string): LaunchFile[] => this.ofRecipes(this.catalogue.expand(key).recipes))

  /** How the scripts' paths start for a key that says this of `multinode`. Keys for many nodes are the long ones. */
  private readonly startsFor = memoize((multinode: string | undefined): string[] =>
    Object.entries(this.catalogue.settings.launchFiles)
      .filter(([shape]) => multinode !== 'true' || shape.startsWith('multi-node'))
      .flatMap(([, patterns]) => patterns.map((pattern) => pattern.split('{')[0] ?? '')),
  )

  /** The launch files of every key that a changed path could serve. A look at the text spares parsing the rest. */
  private nearPaths(): LaunchFile[] {
    if (this.changedPaths.length === 0) return []
    if (this.changedPaths.length > MOST_CLUES) return this.catalogue.keys.flatMap(this.of)
    const names = this.changedPaths.map((path) => basename(path))
    const always = (word: string): boolean => this.patterns.every((pattern) => pattern.includes(word))
    const keys = this.catalogue.keysWithText((text) => {
      const clues = [
        always('{model-prefix}') && peekField(text, 'model-prefix'),
        always('{precision}') && peekField(text, 'precision'),
        always('{hw}') && hardwareOf(peekField(text, 'runner') ?? ''),
      ]
      const starts = this.startsFor(peekField(text, 'multinode'))
      const hasClues = (path: string): boolean =>
        clues.every((clue) => !clue || path.includes(clue)) && starts.some((start) => path.includes(start))
      return this.changedPaths.some(hasClues) || names.some((name) => text.includes(name))
    })
    return keys.flatMap(this.of)
  }

  /** Those, each with whether it changed. An edit to a recipe file reaches only the keys whose variants it alters. */
  nearChanges(): Promise<LaunchFile[]> {
    const valuesOf = (variants: Variant[]): string => distinct(variants.map(hashOfVariant)).join()
    const judge = async (file: LaunchFile): Promise<LaunchFile> => {
      const variants = file.isEdited && !file.isScript && (await usedVariants(file, this.comparison))
      return { ...file, changed: variants ? valuesOf(variants[0]) !== valuesOf(variants[1]) : file.isEdited }
    }
    return Promise.all(this.nearPaths().map(judge))
  }
}

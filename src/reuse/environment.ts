// Works out a job's environment: all that can change its result apart from its own fields. A hash of it is the second
// part of the job's id, so a job is reused only while its environment is unchanged. It consists of:
//
// 1. The files that the job runs, whoever edited them: its launch files, its launchers, its cluster's record,
//    the files that those name, and the setting `shared-files`.
// 2. Every other path that the change touches, unless we know that it cannot reach the job.
// 3. The base's changelog entries for the job's key, and the name of the base branch.

import { basename, dirname, join } from 'node:path/posix'
import type { Job } from '../jobs/job.js'
import type { Recipe } from '../keys/recipe.js'
import { hashVariant } from '../launch/launch-file-comparison.js'
import { findLaunchFiles, type LaunchFile } from '../launch/launch-files.js'
import { clusterOfLauncher, isLauncher, launcherFolders, listLauncherPaths } from '../launch/launchers.js'
import type { Variant } from '../launch/recipe-file.js'
import { hasResolvableRecipeFiles, pickVariants } from '../launch/recipe-references.js'
import type { Change } from '../plan/change.js'
import { isDoc } from '../project/locations.js'
import { getRunnerHardware } from '../project/runners.js'
import { asList, canonicalJson, distinct, type Fields, memoize, once, sha256, valueAt } from '../values.js'
import { readBaseEntries } from './base-entries.js'
import { ENVIRONMENT_DIGITS } from './ids.js'
import { NamedFiles } from './named-files.js'
import { listSharedFiles } from './shared-files.js'

/**
 * Each path that a job's id covers, with a text that changes whenever the part of it that the job sees does.
 * For `runners.yaml` that part is the cluster's record, and for the changelog the base's entries for the key.
 */
export type Environment = Map<string, string>

function listWorkerSettings(fields: Fields): unknown[] {
  return ['prefill', 'decode'].flatMap((worker) => asList(valueAt(fields, worker, 'additional-settings')))
}

/** The recipe that gives a job's launch files. Undefined if a job of `jobs-from` names other files than its row does. */
function findLaunchRecipe({ draft, fields, source }: Job): Recipe | undefined {
  if (!draft || source === 'built') return draft?.recipe
  const namedRecipeFiles = (jobFields: Fields): string => {
    const settings = listWorkerSettings(jobFields).filter((setting) => String(setting).includes('CONFIG_FILE='))
    return canonicalJson([jobFields['srt-recipe'], jobFields['eval-srt-recipe'], settings])
  }
  return namedRecipeFiles(fields) === namedRecipeFiles(draft.recipe.fields) ? draft.recipe : undefined
}

/** Whether the launcher chooses among a recipe file's variants by the job's concurrency. */
function hasVariantByConc({ draft }: Job): boolean {
  const config = draft?.recipe.config
  return Boolean(config?.layout.fitsVariantsToPoints && !config.multinode)
}

/** Leaves out the variants that are written for another concurrency. If that is all of them, any could be the job's. */
function keepUsableVariants(variants: Variant[], job: Job): Variant[] {
  if (!hasVariantByConc(job)) return variants
  const usable = variants.filter((variant) => {
    const conc = Number(valueAt(variant.values(), 'benchmark', 'env', 'CONC'))
    return !conc || job.concs.includes(conc)
  })
  return usable.length > 0 ? usable : variants
}

/** The values in which a job can name a file. A model's or an image's name only looks like a path. */
function listNamingValues(fields: Fields): string {
  const { image: _image, model: _model, ...rest } = fields
  return listTexts(rest).join('\n')
}

/** Every text in a value, at any depth. */
function listTexts(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(listTexts) : []
}

/** The environments of jobs under one change. */
export class Environments {
  private readonly namedFiles: NamedFiles
  /** Master files, the changelog and `runners.yaml`. Only the part that concerns a job counts, not the whole file. */
  private readonly plannerFiles: Set<string>
  private readonly baseEntries: () => ReturnType<typeof readBaseEntries>

  /** `jobs` are all that will be asked about. */
  constructor(
    private readonly change: Change,
    jobs: Job[],
  ) {
    const locations = [change.catalogue.locations, change.baseLocations]
    this.plannerFiles = new Set(
      locations.flatMap(({ masters, changelog, runners }) => [...masters, changelog, runners]),
    )
    this.namedFiles = new NamedFiles(change.comparison.head, this.plannerFiles)
    this.baseEntries = once(() => readBaseEntries(change, distinct(jobs.map(({ key }) => key))))
  }

  private describeFile(path: string): string {
    const { head } = this.change.comparison
    // For a symbolic link, these are two files. A path through a link to a folder has only its target.
    const target = head.fileAt(path)
    const file = head.files.get(path) ?? target
    return file ? `${file.mode} ${file.id} ${target?.mode} ${target?.id}` : 'absent'
  }

  /** Whether no job reads a file. Scripts read Markdown files as prompts, so in their folders that holds only for a README. */
  private isDocumentation(path: string): boolean {
    if (basename(path) === 'CODEOWNERS') return true
    const { root } = this.change.catalogue.locations
    const isBesideScripts = [join(root, 'benchmarks'), ...launcherFolders(root)].some((folder) =>
      path.startsWith(`${folder}/`),
    )
    return isBesideScripts ? /^readme\b/i.test(basename(path)) : isDoc(path)
  }

  /** The paths that the change adds, edits or deletes, and that may reach some job. */
  private readonly changedPaths = once(() => {
    const { comparison, catalogue, baseLocations } = this.change
    const policies = [catalogue.locations.priority, baseLocations.priority]
    return comparison.affectedPaths.filter(
      (path) => !this.plannerFiles.has(path) && !policies.includes(path) && !this.isDocumentation(path),
    )
  })

  /** The changed paths that are some key's launch file, before the change or after it. */
  private readonly changedLaunchFiles = once(() => {
    const { candidateLaunchFiles, keyChanges, launchFiles } = this.change
    const ofOldRows = [...keyChanges.keys.values()].flatMap(({ before }) => launchFiles.forRecipes(before))
    return new Set([...candidateLaunchFiles, ...ofOldRows].flatMap(({ path, basePath }) => [path, basePath]))
  })

  private readonly sharedFiles = once(() => listSharedFiles(this.change.comparison.head, this.change.catalogue))

  private readonly allLaunchers = once(() => [...this.change.comparison.head.files.keys()].filter(isLauncher))

  /** A runner's launchers. If none is known: those of its hardware, and failing that all. */
  private readonly listLaunchers = memoize((runner: string): string[] => {
    const { catalogue } = this.change
    const expected = listLauncherPaths(runner, catalogue) ?? []
    const existing = expected.filter((path) => catalogue.revision.has(path))
    if (existing.length > 0) return existing
    const ofHardware = this.allLaunchers().filter((path) => hardwareOfLauncher(path) === getRunnerHardware(runner))
    // The expected paths count although they are absent, so that moving the runner to another cluster changes the id.
    return [...expected, ...(ofHardware.length > 0 ? ofHardware : this.allLaunchers())]
  })

  /** A wrapper such as `x_fp8_h200_mtp.sh` may build the name of `x_fp8_h200.sh`, which no search for names would find. */
  private listSiblingScripts({ path, isScript }: LaunchFile, { fields }: Recipe): string[] {
    if (!path || !isScript) return []
    const words = [fields['model-prefix'], fields.precision, getRunnerHardware(fields.runner)]
    const hasWords = (name: string): boolean =>
      words.every((word) => `_${basename(name, '.sh')}_`.includes(`_${word}_`))
    const names = this.change.comparison.head
      .list(dirname(path))
      .filter((name) => name.endsWith('.sh') && hasWords(name))
    return names.map((name) => join(dirname(path), name))
  }

  /** The files that a launch file names. In a recipe file only the job's variants count, so their hashes are returned too. */
  private async readLaunchFile(
    path: string,
    { isScript, selectors }: LaunchFile,
    job: Job,
  ): Promise<{ named: string[]; variantHashes?: string }> {
    const { head } = this.change.comparison
    const picked = isScript
      ? []
      : await Promise.all(selectors.map((selector) => pickVariants(head, { path, selector })))
    if (picked.length === 0 || picked.some(({ variants }) => variants.length === 0)) {
      return { named: await this.namedFiles.findInFile(path) }
    }
    const variants = picked.flatMap(({ variants }) => keepUsableVariants(variants, job))
    const texts = variants.flatMap((variant) => listTexts(variant.values()))
    return { named: this.namedFiles.findIn(texts.join('\n')), variantHashes: variants.map(hashVariant).join() }
  }

  /** The changed paths, without another key's launch files and the launchers of other hardware. */
  private listReachingChanges(job: Job, knowsLaunchFiles: boolean): string[] {
    const hardware = new Set([getRunnerHardware(job.runner), ...this.listLaunchers(job.runner).map(hardwareOfLauncher)])
    return this.changedPaths().filter((path) => {
      if (isLauncher(path)) return hardware.has(hardwareOfLauncher(path))
      return !knowsLaunchFiles || !this.changedLaunchFiles().has(path)
    })
  }

  private async compute(job: Job): Promise<Environment> {
    const { catalogue } = this.change
    const recipe = findLaunchRecipe(job)
    const launchFiles = findLaunchFiles(asList(recipe), catalogue)
    const clusters = catalogue.runners.describeClusters(job.runner)
    const used = [
      ...this.listLaunchers(job.runner),
      ...this.sharedFiles(),
      ...this.namedFiles.findIn(listNamingValues(job.fields)),
      ...this.namedFiles.findIn(listTexts(clusters).join('\n')),
    ]
    const variantsByPath = new Map<string, string>()
    const addLaunchFile = async (file: LaunchFile): Promise<void> => {
      if (!file.path || !recipe) return
      const { named, variantHashes } = await this.readLaunchFile(file.path, file, job)
      if (variantHashes) variantsByPath.set(file.path, variantHashes)
      used.push(file.path, ...named, ...this.listSiblingScripts(file, recipe))
    }
    // The launchers and the changelog are started here too, so that the API is asked for all of these files together.
    const [hashEntries] = await Promise.all([
      this.baseEntries(),
      this.namedFiles.follow(used),
      ...launchFiles.map(addLaunchFile),
    ])

    const knowsLaunchFiles =
      recipe !== undefined &&
      hasResolvableRecipeFiles(recipe) &&
      launchFiles.length > 0 &&
      launchFiles.every(({ path }) => path)
    const paths = [...(await this.namedFiles.follow(used)), ...this.listReachingChanges(job, knowsLaunchFiles)]
    const environment: Environment = new Map()
    for (const path of paths.sort()) environment.set(path, variantsByPath.get(path) ?? this.describeFile(path))
    environment.set(catalogue.locations.runners, canonicalJson(clusters))
    environment.set(catalogue.locations.changelog, hashEntries(job.key))
    return environment
  }

  /** The jobs of one row on one runner mostly have the same environment, so it is worked out once for them. */
  private readonly getCacheForRow = memoize((_row: unknown) => new Map<string, Promise<Environment>>())

  of(job: Job): Promise<Environment> {
    const cache = this.getCacheForRow(job.source === 'built' ? job.draft?.recipe.row : job)
    const name = hasVariantByConc(job) ? `${job.runner} ${job.concs}` : job.runner
    const environment = cache.get(name) ?? this.compute(job)
    cache.set(name, environment)
    return environment
  }

  /** The environment hash for each job's id. */
  async hashAll(jobs: Job[], baseBranch: string): Promise<string[]> {
    const hash = memoize((environment: Environment) =>
      sha256(JSON.stringify([[...environment], baseBranch])).slice(0, ENVIRONMENT_DIGITS),
    )
    return (await Promise.all(jobs.map((job) => this.of(job)))).map(hash)
  }
}

const hardwareOfLauncher = (path: string): string => getRunnerHardware(clusterOfLauncher(path) ?? '')

// The files that can reach a job. A path counts unless it is known not to.

import { basename } from 'node:path/posix'
import type { Job } from '../jobs/job.js'
import type { Recipe } from '../keys/recipe.js'
import { findLaunchFiles, hashVariant, type LaunchFile } from '../launch/launch-files.js'
import { isLauncher, listLauncherPaths } from '../launch/launchers.js'
import { hasResolvableRecipeFiles, pickVariants } from '../launch/recipe-files.js'
import type { Change } from '../plan/change.js'
import { isDoc, type Locations } from '../project/locations.js'
import { readTextLeniently } from '../project/source.js'
import type { Comparison, Snapshot } from '../revisions/revision.js'
import { asList, canonicalJson, distinct, type Fields, groupBy, memoize, once, valueAt } from '../values.js'

/** Paths, each with a text that changes whenever what a job sees of it does. */
export type Contents = [path: string, content: string][]

const SCRIPT_NAME = /[\w.+-]{1,200}\.sh\b/g

const contentOf = (revision: Snapshot, path: string): string => {
  const [file, target] = [revision.files.get(path), revision.fileAt(path)]
  return file ? `${file.mode} ${file.id} ${target?.mode} ${target?.id}` : 'absent'
}

const settingsIn = (fields: Fields): unknown[] =>
  ['prefill', 'decode'].flatMap((side) => asList(valueAt(fields, side, 'additional-settings')))

const namesFiles = (fields: Fields): string =>
  canonicalJson([
    fields['srt-recipe'],
    fields['eval-srt-recipe'],
    settingsIn(fields).filter((line) => /CONFIG_FILE=/.test(String(line))),
  ])

/** The row of ours that says what launches a job. One from outside may name other files than its match. */
export function recipeBehind({ draft, fields, source }: Job): Recipe | undefined {
  return draft && (source === 'built' || namesFiles(fields) === namesFiles(draft.recipe.fields))
    ? draft.recipe
    : undefined
}

export class Reach {
  constructor(private readonly change: Change) {}

  /** The launch files of the keys near the change, before it and after. */
  private readonly launchPaths = once(() => {
    const { touchedLaunchFiles, keyChanges, launchFiles } = this.change
    const ofOldRecipes = [...keyChanges.keys.values()].flatMap(({ before }) => launchFiles.forRecipes(before))
    return new Set([...touchedLaunchFiles, ...ofOldRecipes].flatMap(({ path, basePath }) => [path, basePath]))
  })

  /** What these say of a job is in its fields, or in its cluster's record. */
  private readonly isInert = (path: string): boolean => {
    const { catalogue, baseLocations } = this.change
    const isRead = ({ masters, runners, changelog, priority }: Locations): boolean =>
      [runners, changelog, priority].includes(path) || masters.includes(path)
    return isDoc(path) || basename(path) === 'CODEOWNERS' || isRead(catalogue.locations) || isRead(baseLocations)
  }

  private readonly changedPaths = once(() => this.change.comparison.affectedPaths.filter((path) => !this.isInert(path)))

  private readonly scriptsByName = once(() => {
    const { head } = this.change.comparison
    return groupBy(
      [...head.files.keys()].filter((path) => path.endsWith('.sh')),
      (path) => basename(path),
    )
  })

  private readonly textOf = memoize(async (path: string): Promise<string | undefined> => {
    const { head } = this.change.comparison
    return head.fileAt(path) ? readTextLeniently(head, path) : ''
  })

  /** The texts of some files, and of the scripts that they name in turn. Nothing if one is too big to read. */
  private async textsFrom(paths: string[]): Promise<string[] | undefined> {
    const [seen, texts] = [new Set(paths), [] as string[]]
    for (let next = paths; next.length > 0; ) {
      const read = (await Promise.all(next.map(this.textOf))).filter((text) => text !== undefined)
      if (read.length < next.length) return undefined
      texts.push(...read)
      const named = distinct(read.flatMap((text) => text.match(SCRIPT_NAME) ?? []))
      next = named
        .flatMap((name) => this.scriptsByName().get(name) ?? [])
        .filter((path) => seen.size < seen.add(path).size)
    }
    return texts
  }

  /** A row's launch files as some revision has them. Of a recipe file, only the variants that it uses count. */
  async ownFiles(recipe: Recipe | undefined, revision: Snapshot): Promise<Contents> {
    const { locations, settings } = this.change.catalogue
    const content = async ({ path, isScript, selectors }: LaunchFile): Promise<Contents> => {
      if (!path) return []
      const picked = await Promise.all(selectors.map((selector) => pickVariants(revision, { path, selector })))
      const isRead = !isScript && picked.every(({ variants }) => variants.length > 0)
      return [
        [path, isRead ? picked.flatMap(({ variants }) => variants.map(hashVariant)).join() : contentOf(revision, path)],
      ]
    }
    return (await Promise.all(findLaunchFiles(asList(recipe), { revision, locations, settings }).map(content))).flat()
  }

  /** The other paths that the change adds, edits or deletes, unless they cannot reach the job. */
  async otherPaths(job: Job): Promise<string[]> {
    const { catalogue } = this.change
    const recipe = recipeBehind(job)
    const files = findLaunchFiles(asList(recipe), catalogue)
    const own = files.flatMap(({ path }) => path ?? [])
    const knowsFiles =
      recipe !== undefined && own.length > 0 && own.length === files.length && hasResolvableRecipeFiles(recipe)
    const launchers = this.changedPaths().length > 0 ? listLauncherPaths(job.runner, catalogue) : []
    const isOthers = (path: string): boolean =>
      isLauncher(path) ? launchers?.includes(path) === false : knowsFiles && this.launchPaths().has(path)
    const paths = this.changedPaths().filter((path) => !knowsFiles || !own.includes(path))
    if (!paths.some(isOthers)) return paths

    const allLaunchers = (): string[] => [...this.change.comparison.head.files.keys()].filter(isLauncher)
    const texts = await this.textsFrom([...own, ...(launchers ?? allLaunchers())])
    texts?.push(
      ...settingsIn(job.fields)
        .map(String)
        .filter((line) => !line.includes('CONFIG_FILE=')),
    )
    const isNamed = (path: string): boolean => texts?.some((text) => text.includes(basename(path))) ?? true
    return paths.filter((path) => !isOthers(path) || isNamed(path))
  }

  private readonly changedDocs = once(() => this.change.comparison.affectedPaths.filter(isDoc))

  /** Outside comments. Most jobs share the same libraries. */
  private readonly wordsIn = memoize((text: string) => new Set(text.replace(/(?:^|\s)#.*/g, '').split(/[^\w.+-]+/)))

  /** A changed file among the docs that the job's own files use, as a prompt or a helper script. */
  private async usedDocs(job: Job): Promise<string[]> {
    const docs = this.changedDocs()
    if (docs.length === 0) return []
    const own = findLaunchFiles(asList(recipeBehind(job)), this.change.catalogue)
    const words = ((await this.textsFrom(own.flatMap(({ path }) => path ?? []))) ?? []).map(this.wordsIn)
    return docs.filter((path) => words.some((ofText) => ofText.has(basename(path))))
  }

  /** The launchers of a runner that this change moves to other clusters altogether. */
  private movedTo({ runner }: Job): string[] {
    const { catalogue, baseRunners, comparison } = this.change
    if (!comparison.affectedPaths.includes(catalogue.locations.runners)) return []
    const [before = [], after = []] = [baseRunners, catalogue.runners].map((runners) =>
      listLauncherPaths(runner, { ...catalogue, runners }),
    )
    return before.length === 0 || before.some((path) => after.includes(path)) ? [] : after
  }

  async filesOf(job: Job, revision = this.change.comparison.head): Promise<Contents> {
    const [own, others, docs] = await Promise.all([
      this.ownFiles(recipeBehind(job), revision),
      this.otherPaths(job),
      this.usedDocs(job),
    ])
    return [
      ...own,
      ...[...others, ...docs, ...this.movedTo(job)].map((path): Contents[0] => [path, contentOf(revision, path)]),
    ]
  }

  /** The files that a job sees otherwise than it did in an earlier state of the change. */
  async changedSince(job: Job, earlier: Comparison): Promise<string[]> {
    const { head, changedPaths } = this.change.comparison
    const [before, now] = await Promise.all([this.filesOf(job, earlier.head), this.filesOf(job)])
    const old = new Map(before)
    const edited = now.flatMap(([path, content]) => (old.get(path) === content ? [] : path))
    if (edited.length > 0) return edited
    const isDifferent = (path: string): boolean => contentOf(earlier.head, path) !== contentOf(head, path)
    const undone = earlier.changedPaths.filter((path) => !this.isInert(path) && !changedPaths.includes(path))
    return [...undone, this.change.catalogue.locations.runners].filter(isDifferent)
  }
}

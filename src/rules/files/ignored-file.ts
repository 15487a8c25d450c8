// Catches a file that was meant to be read, but has the wrong name or is in the wrong folder, such as
// `nvidia-master.yml`. Nothing else would notice it: its jobs would be missing, and the check green.

import { basename, dirname, join } from 'node:path/posix'
import { isOneEditAway, say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import {
  CONFIG_DIRS,
  isDeprecatedPath,
  isMasterName,
  looksLikeMaster,
  normalizeYamlName,
} from '../../project/locations.js'
import { readTextLeniently } from '../../project/source.js'
import { report, warning } from '../rule.js'

/** Folders such as `test/` and `docs/`, whose files are samples and never real configs. */
const SAMPLE_FOLDER = /(?:^|\/)(?:tests?|testdata|fixtures?|examples?|docs|node_modules)\//
/** Docs and code, which may mention a config's fields without being one. */
const NON_CONFIG_EXTENSION = /\.(?:md|json|py|sh)$/
/** What follows the vendor in a misspelled master name: `_master.yaml` in `amd_master.yaml`, or just `.yaml`. */
const MASTER_NAME_ENDING = /[-_. ]?m?aste?r.*|\.yaml.*/

/** The files other than master files that are read by name. */
function listNamedFiles({ locations, settings }: Catalogue): string[] {
  return [locations.runners, locations.priority, locations.changelog, settings.file]
}

/** The named file whose name is at most one typo from this path's, if the path is in a folder where one is expected. */
function findSimilarNamedFile(path: string, catalogue: Catalogue): string | undefined {
  const namedFiles = listNamedFiles(catalogue)
  const likelyFolders = ['.', '.github', catalogue.locations.root, ...CONFIG_DIRS, ...namedFiles.map(dirname)]
  if (!likelyFolders.includes(dirname(path))) return undefined
  const name = normalizeYamlName(basename(path))
  return namedFiles.find((file) => isOneEditAway(name, basename(file)))
}

async function isUnreadMaster(path: string, { locations, revision }: Catalogue): Promise<boolean> {
  const isInConfigFolder = dirname(path) === locations.configDir
  if (isInConfigFolder && isMasterName(normalizeYamlName(path))) return true

  const isWorthReading = isInConfigFolder
    ? !NON_CONFIG_EXTENSION.test(path)
    : looksLikeMaster(path) && !SAMPLE_FOLDER.test(path)
  if (!isWorthReading) return false
  const text = (await readTextLeniently(revision, path)) ?? ''
  return text.includes('model-prefix') && text.includes('search-space')
}

/** The path at which the file would be read, or undefined if it does not seem to be meant for us. */
async function guessIntendedPath(path: string, catalogue: Catalogue): Promise<string | undefined> {
  const namedFile = findSimilarNamedFile(path, catalogue)
  if (namedFile) return namedFile
  if (!(await isUnreadMaster(path, catalogue))) return undefined

  const name = normalizeYamlName(basename(path))
  const vendor = name.replace(MASTER_NAME_ENDING, '') || 'my'
  return join(catalogue.locations.configDir, isMasterName(name) ? name : `${vendor}-master.yaml`)
}

export const ignoredFile = warning({
  name: 'ignored-file',
  about: 'A master file, or another that is read by name, is misnamed or lies in a folder that is not read.',
  except: '`deprecated/` folders',
  async *check({ paths, catalogue }) {
    const { locations, revision } = catalogue
    const pathsRead = new Set([...listNamedFiles(catalogue), ...locations.masters])
    const isSymlinkTarget = (path: string): boolean =>
      locations.masters.some((file) => revision.resolveLink(file) === path)
    const unreadPaths = paths.filter(
      (path) =>
        !pathsRead.has(path) && !isSymlinkTarget(path) && !isDeprecatedPath(path) && !basename(path).startsWith('.'),
    )
    // All at once, so that the files are read in batches.
    const guesses = await Promise.all(
      unreadPaths.map(async (path) => ({ path, intendedPath: await guessIntendedPath(path, catalogue) })),
    )
    for (const { path, intendedPath } of guesses) {
      if (!intendedPath) continue
      const isTaken = pathsRead.has(intendedPath) && revision.has(intendedPath)
      const fix = isTaken
        ? say`Move what it holds into ${intendedPath}, or delete it.`
        : say`Rename it to ${intendedPath}.`
      yield report({ file: path, line: 1 }, 'This file is not read.', fix)
    }
  },
})

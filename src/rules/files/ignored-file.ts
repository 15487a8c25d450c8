import { basename, dirname, join } from 'node:path/posix'
import { isOneEdit, say } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { CONFIG_DIRS, isMasterName, isShelved, looksLikeMaster, meantName } from '../../project/locations.js'
import { readLoosely } from '../../project/source.js'
import { report, warning } from '../rule.js'

/** Folders whose files are no benchmarks, whatever they hold. */
const SAMPLES = /(?:^|\/)(?:tests?|testdata|fixtures?|examples?|docs|node_modules)\//

async function isStrayMaster(path: string, { locations, revision }: Catalogue): Promise<boolean> {
  const isBeside = dirname(path) === locations.configDir
  if (isBeside && isMasterName(meantName(path))) return true
  if (!(isBeside ? !/\.(?:md|json|py|sh)$/.test(path) : looksLikeMaster(path) && !SAMPLES.test(path))) return false
  const text = (await readLoosely(revision, path)) ?? ''
  return text.includes('model-prefix') && text.includes('search-space')
}

/** Such a file would else lose its jobs in silence. */
export const ignoredFile = warning({
  name: 'ignored-file',
  about: 'A master file, or another that is read by name, is misnamed or lies in a folder that is not read.',
  except: '`deprecated/` folders',
  async *check({ paths, catalogue }) {
    const { locations, settings } = catalogue
    const known = [locations.runners, locations.priority, locations.changelog, settings.file]
    const read = new Set([...known, ...locations.masters])
    const nearby = new Set(['.', '.github', locations.root, ...CONFIG_DIRS, ...known.map(dirname)])
    const meantFor = async (path: string): Promise<string | undefined> => {
      const name = meantName(basename(path))
      const other = nearby.has(dirname(path)) && known.find((file) => isOneEdit(name, basename(file)))
      if (other || !(await isStrayMaster(path, catalogue))) return other || undefined
      const stem = name.replace(/[-_. ]?m?aste?r.*|\.yaml.*/, '')
      return join(locations.configDir, isMasterName(name) ? name : `${stem || 'my'}-master.yaml`)
    }
    const isLinkedTo = (path: string): boolean =>
      locations.masters.some((file) => catalogue.revision.target(file) === path)
    const strays = paths.filter(
      (path) => !read.has(path) && !isLinkedTo(path) && !isShelved(path) && !basename(path).startsWith('.'),
    )
    for (const [path, meant] of await Promise.all(strays.map(async (path) => [path, await meantFor(path)] as const))) {
      if (!meant) continue
      const fix =
        read.has(meant) && catalogue.revision.has(meant)
          ? say`Move what it holds into ${meant}, or delete it.`
          : say`Rename it to ${meant}.`
      yield report({ file: path, line: 1 }, 'This file is not read.', fix)
    }
  },
})

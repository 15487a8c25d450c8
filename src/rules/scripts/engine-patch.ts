// Catches a change that patches the inference engine before it starts. The results would be published under an image
// that did not give them, and nobody who pulls that image could repeat them.

import { findEnginePatches, type PatchLine } from '../../launch/engine-patches.js'
import { filterLaunchPaths } from '../../launch/launch-files.js'
import { readTextLeniently } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { report, warning } from '../rule.js'

/** Scripts, and recipe files, which may hold commands too. */
const RUNNABLE_FILE = /\.(?:sh|bash|slurm|sbatch|py|ya?ml)$/
/** InferenceX allows a patch if its pull request explains it in such a file, which the maintainers then review. */
const WAIVER_FILE = /(?:^|\/)docs\/waiver\/\d+\.md$/

async function readPatches(revision: Revision, path: string): Promise<PatchLine[]> {
  return findEnginePatches((await readTextLeniently(revision, path)) ?? '')
}

export const enginePatch = warning({
  name: 'engine-patch',
  about:
    'A change adds a line that runs `git apply` or `patch`, or edits a file under `site-packages` or `dist-packages`.',
  except:
    'a line that only moved, a dry run, a patch to srt-slurm or a benchmark client, and a change that adds a waiver as `docs/waiver/NUMBER.md`',
  async *check({ change, catalogue }) {
    if (!change) return
    const { base, head, changedPaths } = change.comparison
    if (changedPaths.some((path) => WAIVER_FILE.test(path) && !base.has(path))) return
    const paths = filterLaunchPaths(changedPaths, catalogue, RUNNABLE_FILE)

    const files = await Promise.all(paths.map(async (path) => ({ path, patches: await readPatches(head, path) })))
    const patchingFiles = files.filter(({ patches }) => patches.length > 0)
    if (patchingFiles.length === 0) return

    // A file that was moved or renamed brings its old lines along.
    const deletedPaths = changedPaths.filter((path) => RUNNABLE_FILE.test(path) && !head.has(path))
    const [deletedPatches, basePatches] = await Promise.all([
      Promise.all(deletedPaths.map((path) => readPatches(base, path))),
      Promise.all(patchingFiles.map(({ path }) => readPatches(base, path))),
    ])
    const movedLines = new Set(deletedPatches.flat().map(({ text }) => text))

    for (const [index, { path, patches }] of patchingFiles.entries()) {
      const oldLines = new Set(basePatches[index]?.map(({ text }) => text))
      const added = patches.filter(({ text }) => !oldLines.has(text) && !movedLines.has(text))
      const [first, ...related] = added.map(({ line }) => ({ file: path, line }))
      if (!first) continue
      const message =
        'This new line patches installed code, so the results may not be those of the image as it is shipped.'
      const fix = 'Use an image that has the change, or ask the maintainers for a waiver.'
      yield report(first, message, fix, { related: related.length > 0 ? related : undefined })
    }
  },
})

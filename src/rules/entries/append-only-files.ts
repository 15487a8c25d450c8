// Catches an `append-only` change that also edits a launch file of the old points. They do not run again, so the
// published curve would mix points from two set-ups. InferenceX allows an edit that only the new points reach, which
// we cannot tell from a script's text, so this is no error.

import { say } from '../../findings/text.js'
import { isAppendOnly } from '../../plan/append-only.js'
import { findEditedFilesOfOldPoints } from '../../plan/edited-launch-files.js'
import { distinct, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const appendOnlyFiles = warning({
  name: 'append-only-files',
  about: 'An `append-only` change edits a script or recipe file that the old points ran.',
  except: 'a recipe file that only gains variants',
  async *check({ change }) {
    if (!change) return
    const keys = distinct(change.entrySelections.filter(isAppendOnly).flatMap((selection) => selection.keys))
    const files = await findEditedFilesOfOldPoints(keys, change)
    for (const [file, uses] of groupBy(files, ({ path, basePath }) => path ?? basePath)) {
      const users = uses.map(({ key }) => key)
      const message = say`This file has changed, and ${'append-only'} publishes new points of ${users} beside those that ran it as it was.`
      const fix = say`Remove ${'append-only'} to run them all, unless the edit reaches only the new points.`
      yield report({ file, line: 1 }, message, fix)
    }
  },
})

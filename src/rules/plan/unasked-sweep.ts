// Catches a small edit that selects a very large sweep, such as a change to a YAML anchor that many keys share.
// Hundreds of GPU jobs would start for keys that the author's changelog entries never mention.

import { count, say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS } from '../../limits.js'
import { distinct } from '../../values.js'
import { report, warning } from '../rule.js'

export const unaskedSweep = warning({
  name: 'unasked-sweep',
  about: `Over ${MAX_MATRIX_JOBS} jobs come from keys that no new entry names.`,
  *check({ change, outputs }) {
    if (!change || !outputs) return
    const keysInEntries = new Set(change.entrySelections.flatMap(({ keys }) => keys))
    const unaskedJobs = outputs.jobs.filter(({ key }) => key && !keysInEntries.has(key))
    if (unaskedJobs.length <= MAX_MATRIX_JOBS) return

    const keys = distinct(unaskedJobs.map(({ key }) => key))
    const keyList = say`${keys}`
    const message = `${count(unaskedJobs.length, 'job')} would run for ${count(keys.length, 'key')} that no new entry names: ${keyList}.`
    const fix = say`If that is meant, name them with ${'sweep-matrix changelog add'}. Otherwise undo the edit that they share.`
    // The finding is about all of these keys, so it points at the first one's line without naming that key.
    const firstKeyPlace = unaskedJobs[0]?.draft?.recipe.config.at()
    yield report({ file: firstKeyPlace?.file, line: firstKeyPlace?.line }, message, fix)
  },
})

// Shorthands for planning a change to the recipe-layout sample in memory.
import { planOf } from './in-memory.mjs'
import { CHANGELOG, MASTER, runAll, SAMPLE } from './recipe-layout.mjs'
import { replace } from './sample.mjs'

export const planEdits = (edits, options) => planOf(edits, { files: SAMPLE, ...options })

/** The plan for a new entry that names `keys`, after `base` has edited the sample. */
export const planKeys = (keys, base, options) => planEdits({ [CHANGELOG]: runAll(keys) }, { base, ...options })

/** An edit of the master file. The arguments alternate: a text to find, and its replacement. */
export const masterEdit = (...pairs) => ({
  [MASTER]: (text) => {
    let edited = text
    for (let index = 0; index < pairs.length; index += 2) edited = replace(pairs[index], pairs[index + 1])(edited)
    return edited
  },
})

import { count, say } from '../../findings/text.js'
import { MAX_MATRIX_JOBS } from '../../limits.js'
import { carried, distinct } from '../../values.js'
import { report, warning } from '../rule.js'

export const unaskedSweep = warning({
  name: 'unasked-sweep',
  about: `Over ${MAX_MATRIX_JOBS} jobs come from keys that no new entry names.`,
  *check({ change, outputs }) {
    if (!change || !outputs) return
    const named = new Set(change.named.flatMap(({ keys }) => keys))
    const jobs = outputs.jobs.filter(({ key }) => key && !named.has(key))
    if (jobs.length <= MAX_MATRIX_JOBS) return
    const keys = distinct(jobs.map(({ key }) => key))
    const message = `${count(jobs.length, 'job')} would run for ${count(keys.length, 'key')} that no new entry names: ${say`${keys}`}.`
    const fix = say`If that is meant, name them with ${'sweep-matrix changelog add'}. Else undo the edit that they share.`
    yield report(carried(jobs[0]?.draft?.recipe.config.at() ?? {}, 'key'), message, fix)
  },
})

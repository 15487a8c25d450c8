// Catches jobs of a kind that most workflows have no step for: `video`, or `other`.
// A workflow that reads only the usual job lists would skip them, and still end green.

import { count, say } from '../../findings/text.js'
import { distinct, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const unusualKind = warning({
  name: 'unusual-kind',
  about: 'A plan has `video` or `other` jobs, which a workflow may not read.',
  *check({ outputs }) {
    const unusualJobs = outputs?.jobs.filter(({ kind }) => kind === 'video' || kind === 'other') ?? []
    for (const [kind, jobs] of groupBy(unusualJobs, (job) => job.kind)) {
      const listNames = distinct(jobs.map(({ list }) => list.join('.')))
      const whereToFindThem = say`They are in ${'matrix'}, in ${`jobs-by-kind.${kind}`}, and in ${listNames} of ${'search-space-config'}.`
      const message = `The plan has ${count(jobs.length, 'job')} of the kind ${say`${kind}`}. ${whereToFindThem}`
      const fix = say`Check that your workflow runs them, then set ${'unusual-kind: off'} under ${'rules'} in the settings.`
      yield report(jobs[0].draft?.recipe.row.at() ?? {}, message, fix, { group: kind })
    }
  },
})

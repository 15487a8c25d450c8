import { count, say } from '../../findings/text.js'
import { distinct, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const unusualKind = warning({
  name: 'unusual-kind',
  about: 'A plan has `video` or `other` jobs, which a workflow may not read.',
  *check({ outputs }) {
    const unusual = outputs?.jobs.filter(({ kind }) => kind === 'video' || kind === 'other') ?? []
    for (const [kind, jobs] of groupBy(unusual, (job) => job.kind)) {
      const lists = distinct(jobs.map(({ list }) => list.join('.')))
      const where = say`They are in ${'matrix'}, in ${`jobs-by-kind.${kind}`}, and in ${lists} of ${'search-space-config'}.`
      const message = `The plan has ${count(jobs.length, 'job')} of the kind ${say`${kind}`}. ${where}`
      const fix = say`See that your workflow runs them, then set ${'unusual-kind: off'} under ${'rules'} in the settings.`
      yield report(jobs[0].draft?.recipe.row.at() ?? {}, message, fix)
    }
  },
})

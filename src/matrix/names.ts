import { type Job, stableFields } from '../jobs/job.js'
import { fingerprint } from '../keys/recipe.js'
import { canonicalJson, groupBy, highest, lowest, sha256 } from '../values.js'

const MAX_NAME = 100

/** Workflows put names in concurrency groups, artifact names and shell lines, so only plain characters get in. */
const plain = (text: string): string => text.replace(/[^\w.+ -]/g, '_')

function nameOf(job: Job, suffix = ''): string {
  const { key, label, concs, isEval } = job
  const vendor = job.fields['eval-suite'] && job.fields['eval-framework']
  const suite = typeof vendor === 'string' && vendor ? `eval ${vendor}` : 'eval'
  const range = concs.length > 1 ? `${lowest(concs)}-${highest(concs)}` : concs[0]
  const tail = `${range === undefined ? '' : plain(` c${range}`)}${isEval ? ` ${plain(suite).slice(0, 30)}` : ''}${suffix}`
  const head = plain(`${key} ${label}`.trim())
  return head.slice(0, MAX_NAME - tail.length).trim() + tail
}

/** Readable names, made distinct by a hash of the job and then by a count. Concurrency groups ignore letter case. */
export function jobNames(jobs: Job[]): Map<Job, string> {
  const names = new Map(jobs.map((job) => [job, nameOf(job)]))
  const clashes = (): Job[][] =>
    [...groupBy(jobs, (job) => names.get(job)?.toLowerCase()).values()].filter((same) => same.length > 1)
  const hashOf = (job: Job): string =>
    sha256(
      `${job.key} ${job.isOurs && job.draft ? fingerprint(job.draft.recipe) : canonicalJson(stableFields(job))} ${job.concs}`,
    ).slice(0, 8)
  for (const job of clashes().flat()) names.set(job, nameOf(job, ` ${hashOf(job)}`))
  for (const same of clashes()) {
    for (const [index, job] of same.entries())
      if (index > 0) names.set(job, nameOf(job, ` ${hashOf(job)}-${index + 1}`))
  }
  return names
}

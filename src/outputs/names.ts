import { type Job, keyOf } from '../jobs/job.js'
import { rowLabel } from '../jobs/label.js'
import { bucketOf, fingerprint, sha256 } from '../jobs/recipe.js'
import { groupBy, highest, lowest } from '../values.js'

const MAX_NAME = 100

/** Workflows put names in concurrency groups, artifact names and shell lines, so only plain characters get in. */
const plain = (text: string): string => text.replace(/[^\w.+ -]/g, '_')

function nameOf(job: Job, suffix = ''): string {
  const { recipe, concs } = job
  const { runner } = recipe.fields
  const node = runner === recipe.config.fields.runner ? '' : ` on ${runner}`
  const range = concs.length > 1 ? `${lowest(concs)}-${highest(concs)}` : concs[0]
  const tail = ` c${range}${job.eval ? ' eval' : ''}${suffix}`
  const head = plain(`${keyOf(job)} ${bucketOf(recipe)} ${rowLabel(recipe.fields)}${node}`)
  return head.slice(0, MAX_NAME - tail.length).trim() + tail
}

/** Readable names, made distinct by a hash of the job and then by a count. Concurrency groups ignore letter case. */
export function jobNames(jobs: Job[]): Map<Job, string> {
  const names = new Map(jobs.map((job) => [job, nameOf(job)]))
  const clashes = (): Job[][] =>
    [...groupBy(jobs, (job) => names.get(job)?.toLowerCase()).values()].filter((same) => same.length > 1)
  const hashOf = (job: Job): string => sha256(`${keyOf(job)} ${fingerprint(job.recipe)} ${job.concs}`).slice(0, 8)
  for (const job of clashes().flat()) names.set(job, nameOf(job, ` ${hashOf(job)}`))
  for (const same of clashes()) {
    for (const [index, job] of same.entries())
      if (index > 0) names.set(job, nameOf(job, ` ${hashOf(job)}-${index + 1}`))
  }
  return names
}

// Gives each job a readable name that is unique within its plan. A name holds the config key, the words that tell the
// job from others of that key, and the concurrency, such as `c64` or `c4-256`.

import { type Job, omitQueueFields } from '../jobs/job.js'
import { fingerprint } from '../keys/recipe.js'
import { canonicalJson, groupBy, highest, lowest, sha256 } from '../values.js'

const MAX_NAME_LENGTH = 100
const MAX_EVAL_TEXT_LENGTH = 30
const NAME_HASH_LENGTH = 8

/** Workflows put names in concurrency groups, artifact names and shell commands, so allow only harmless characters. */
export const replaceUnsafeCharacters = (text: string): string => text.replace(/[^\w.+ -]/g, '_')

function formatConcurrency({ concs }: Job): string {
  if (concs.length === 0) return ''
  const range = concs.length > 1 ? `${lowest(concs)}-${highest(concs)}` : concs[0]
  return replaceUnsafeCharacters(` c${range}`)
}

/** ` eval` for an eval job, followed by the framework if it runs a model vendor's suite. */
function formatEval({ isEval, fields }: Job): string {
  if (!isEval) return ''
  const framework = fields['eval-suite'] ? fields['eval-framework'] : undefined
  const text = typeof framework === 'string' && framework ? `eval ${framework}` : 'eval'
  return ` ${replaceUnsafeCharacters(text).slice(0, MAX_EVAL_TEXT_LENGTH)}`
}

/** A name that is too long loses the end of its key and label. The rest is kept, since it tells similar jobs apart. */
function formatName(job: Job, suffix = ''): string {
  const start = replaceUnsafeCharacters(`${job.key} ${job.label}`.trim())
  const end = formatConcurrency(job) + formatEval(job) + suffix
  return start.slice(0, MAX_NAME_LENGTH - end.length).trim() + end
}

/** A short hash of what the job runs. It is the same in every run. */
function hashJob(job: Job): string {
  const recipe =
    job.source === 'built' && job.draft ? fingerprint(job.draft.recipe) : canonicalJson(omitQueueFields(job))
  return sha256(`${job.key} ${recipe} ${job.concs}`).slice(0, NAME_HASH_LENGTH)
}

/** The groups of jobs that share a name. Letter case does not count, since GitHub's concurrency groups ignore it. */
function findNameClashes(jobs: Job[], names: Map<Job, string>): Job[][] {
  const jobsByName = groupBy(jobs, (job) => names.get(job)?.toLowerCase())
  return [...jobsByName.values()].filter((group) => group.length > 1)
}

/** Names the jobs, in their order. Jobs whose names clash get a hash, and if they still clash, a number too. */
export function assignJobNames(jobs: Job[]): Map<Job, string> {
  const names = new Map(jobs.map((job) => [job, formatName(job)]))
  for (const job of findNameClashes(jobs, names).flat()) {
    names.set(job, formatName(job, ` ${hashJob(job)}`))
  }
  for (const group of findNameClashes(jobs, names)) {
    for (const [index, job] of group.entries()) {
      if (index > 0) names.set(job, formatName(job, ` ${hashJob(job)}-${index + 1}`))
    }
  }
  return names
}

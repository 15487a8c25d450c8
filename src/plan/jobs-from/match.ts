// Finds the job that we built for a job of the team's generator. The team's job names no config key,
// so the match is how we learn its key and its points.

import type { Job } from '../../jobs/job.js'
import { canonicalJson, type Fields, omitNulls } from '../../values.js'
import { comparableFields, EVAL_FIELDS, listJobConcurrencies, rowSignature } from './job-fields.js'

/** Takes the fields of the team's job, and returns the job that we built for it, if there is one. */
export type JobMatcher = (fields: Fields) => Job | undefined

/** The fields that may differ between jobs of the same recipe. */
const PER_JOB_FIELDS = ['conc', 'conc-list', 'exp-name', 'recipe-fingerprint', 'require-power', ...EVAL_FIELDS]

function recipeSignature(fields: Fields): string {
  return canonicalJson(omitNulls(comparableFields(fields), ...PER_JOB_FIELDS))
}

/** A job matches only if we built a job with its signature at every one of its concurrencies. */
function matchBySignature(builtJobs: Job[], signature: (fields: Fields) => string): JobMatcher {
  const index = new Map<string, Map<number, Job>>()
  for (const job of builtJobs) {
    const jobSignature = signature(job.fields)
    const jobsByConc = index.get(jobSignature) ?? new Map<number, Job>()
    index.set(jobSignature, jobsByConc)
    for (const conc of job.concs) {
      // If several jobs run the same point, the first one is the match.
      if (!jobsByConc.has(conc)) jobsByConc.set(conc, job)
    }
  }
  return (fields) => {
    const jobsByConc = index.get(signature(fields))
    const matches = listJobConcurrencies(fields).map((conc) => jobsByConc?.get(conc))
    return matches.includes(undefined) ? undefined : matches[0]
  }
}

/** Prefers a job with exactly the same recipe, and falls back to one from the same search-space row. */
export function createJobMatcher(builtJobs: Job[]): JobMatcher {
  const matchRecipe = matchBySignature(builtJobs, recipeSignature)
  const matchRow = matchBySignature(builtJobs, rowSignature)
  return (fields) => matchRecipe(fields) ?? matchRow(fields)
}

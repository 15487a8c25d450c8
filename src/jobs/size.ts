// Limits on the size of a plan: how many jobs it has, and how much JSON they take.

import { type Finding, finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Config } from '../keys/model.js'
import type { Recipe } from '../keys/recipe.js'
import { MAX_JOBS, MAX_PLAN_CHARS, MIB } from '../limits.js'
import type { Settings } from '../project/settings.js'
import { groupBy, sum } from '../values.js'
import { countRecipeJobs } from './draft.js'
import type { Job } from './job.js'

/** Some of the jobs of one key. Jobs from `jobs-from` may have no key. */
interface JobTally {
  config?: Config
  jobs: number
}

const sumJobs = (tallies: JobTally[]): number => sum(tallies.map(({ jobs }) => jobs))

function findLargestKey(tallies: JobTally[]): Config | undefined {
  let largest: JobTally = { jobs: 0 }
  for (const [config, talliesOfKey] of groupBy(tallies, (tally) => tally.config)) {
    const jobs = sumJobs(talliesOfKey)
    if (jobs > largest.jobs) largest = { config, jobs }
  }
  return largest.config
}

/** The error points at the key with the most jobs, which is the likely cause. */
function reportTooManyJobs(tallies: JobTally[], limit: number): Finding {
  const largestKey = findLargestKey(tallies)
  const setting = limit < MAX_JOBS ? say` (${'max-jobs'})` : ''
  const excess = say`There would be ${sumJobs(tallies)} jobs, past the limit of ${limit}`
  const message = `${excess}${setting}.${largestKey ? ' This key has the most.' : ''}`
  return finding('limit', largestKey?.at() ?? {}, message, 'Select fewer keys or points.')
}

/**
 * Refuses recipes that would take too much JSON, if each is written `countCopies` times.
 * A long value on a config is repeated in each of its recipes and jobs, so a small file can mean gigabytes.
 */
export function enforceJsonSizeLimit(recipes: Recipe[], countCopies: (recipe: Recipe) => number): void {
  let characters = 0
  for (const recipe of recipes) {
    characters += JSON.stringify(recipe.fields).length * countCopies(recipe)
    if (characters > MAX_PLAN_CHARS) {
      const message = say`The jobs would take more than the limit of ${MAX_PLAN_CHARS / MIB} MiB as JSON.`
      refuse('limit', recipe.config.at(), message, 'Shorten long values, or select fewer points.')
    }
  }
}

/** Refuses recipes whose jobs would be too many or too large, before any job is built. */
export function enforceJobLimits(recipes: Recipe[]): void {
  const tallies = recipes.map((recipe) => ({ config: recipe.config, jobs: countRecipeJobs(recipe) }))
  if (sumJobs(tallies) > MAX_JOBS) throw new Refusal([reportTooManyJobs(tallies, MAX_JOBS)])
  enforceJsonSizeLimit(recipes, countRecipeJobs)
}

/** Checks the setting `max-jobs`. That is about what runs, so it includes evals, and counts after trimming. */
export function checkMaxJobs(jobs: Job[], { maxJobs }: Settings): Finding[] {
  if (jobs.length <= maxJobs) return []
  const tallies = jobs.map(({ draft }) => ({ config: draft?.recipe.config, jobs: 1 }))
  return [reportTooManyJobs(tallies, maxJobs)]
}

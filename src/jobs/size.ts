import { type Finding, finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Config } from '../keys/model.js'
import type { Recipe } from '../keys/recipe.js'
import { MAX_JOBS, MAX_PLAN_CHARS, MIB } from '../limits.js'
import type { Settings } from '../project/settings.js'
import { groupBy, sum } from '../values.js'
import { jobCount } from './draft.js'
import type { Job } from './job.js'

/** `counts` has the jobs of each row. */
function countFault(counts: { config?: Config; jobs: number }[], limit: number): Finding {
  const keys = Array.from(
    groupBy(counts, ({ config }) => config),
    ([config, own]) => ({ config, jobs: sum(own.map(({ jobs }) => jobs)) }),
  )
  const total = sum(keys.map(({ jobs }) => jobs))
  const { config } = keys.reduce((a, b) => (b.jobs > a.jobs ? b : a))
  const name = limit < MAX_JOBS ? say` (${'max-jobs'})` : ''
  const message = `${say`There would be ${total} jobs, past the limit of ${limit}`}${name}.${config ? ' This key has the most.' : ''}`
  return finding('limit', config?.at() ?? {}, message, 'Select fewer keys or points.')
}

/** A long value on a config is repeated in each of its recipes and jobs, so a small file can mean gigabytes. */
export function checkVolume(recipes: Recipe[], copies: (recipe: Recipe) => number): void {
  let chars = 0
  for (const recipe of recipes) {
    chars += JSON.stringify(recipe.fields).length * copies(recipe)
    if (chars <= MAX_PLAN_CHARS) continue
    const message = say`The jobs would take more than the limit of ${MAX_PLAN_CHARS / MIB} MiB as JSON.`
    refuse('limit', recipe.config.at(), message, 'Shorten long values, or select fewer points.')
  }
}

/** Counts the jobs of these recipes before any is built. */
export function checkRecipes(recipes: Recipe[]): void {
  const total = sum(recipes.map(jobCount))
  if (total > MAX_JOBS)
    throw new Refusal([
      countFault(
        recipes.map((recipe) => ({ config: recipe.config, jobs: jobCount(recipe) })),
        MAX_JOBS,
      ),
    ])
  checkVolume(recipes, jobCount)
}

/** `max-jobs` is about what runs, so it counts evals, and counts after trimming. */
export function tooManyJobs(jobs: Job[], { maxJobs }: Settings): Finding[] {
  return jobs.length > maxJobs
    ? [
        countFault(
          jobs.map(({ draft }) => ({ config: draft?.recipe.config, jobs: 1 })),
          maxJobs,
        ),
      ]
    : []
}

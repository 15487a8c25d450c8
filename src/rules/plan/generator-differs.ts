// Catches a difference between the jobs of the team's own generator (the `jobs-from` input) and those that
// sweep-matrix would plan. A team that dropped its generator without knowing would lose jobs, or run other ones.

import { count, joinWithAnd, say } from '../../findings/text.js'
import type { Job } from '../../jobs/job.js'
import { report, warning } from '../rule.js'

const MAX_FIELDS_SHOWN = 3

const describeValue = (value: string | undefined): string => (value === undefined ? 'not set' : say`${value}`)

function describeJob({ key, label, concs, isEval }: Job): string {
  let description = `${key} ${label}`
  if (concs.length > 0) description += ` c${concs}`
  if (isEval) description += ' eval'
  return description.trim()
}

/** Such as "2 jobs only in yours, such as …". */
function describeUnmatchedJobs(jobs: Job[], owner: 'yours' | 'ours'): string {
  const [firstJob] = jobs
  const example = firstJob ? say`, such as ${describeJob(firstJob)}` : ''
  return `${count(jobs.length, 'job')} only in ${owner}${example}`
}

export const generatorDiffers = warning({
  name: 'generator-differs',
  about: 'The jobs of `jobs-from` are not those that sweep-matrix would plan.',
  except: 'queue fields, filled-in defaults, and the fingerprints of jobs with `srt-recipe`',
  *check({ differences }) {
    if (!differences) return
    const onlyInGenerator = describeUnmatchedJobs(differences.onlyInJobsFile, 'yours')
    const onlyInPlan = describeUnmatchedJobs(differences.onlyBuilt, 'ours')
    const fields = differences.fields.map((field) => {
      const name = say`${field.name}`
      return `${name} (yours ${describeValue(field.jobsFileValue)}, ours ${describeValue(field.builtValue)})`
    })
    let message = `Your generator and sweep-matrix disagree: ${onlyInGenerator}; ${onlyInPlan}.`
    if (fields.length > 0) message += ` They differ in ${joinWithAnd(fields, MAX_FIELDS_SHOWN)}.`
    const fix = say`Your generator's jobs are the ones that run. Keep ${'jobs-from'} while this warning shows.`
    yield report({}, message, fix)
  },
})

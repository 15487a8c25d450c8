// What a plan costs, in words and as a table of runners, for both the plan comment and the terminal.

import { count, formatNumber, say } from '../../findings/text.js'
import type { Job } from '../../jobs/job.js'
import { listJobsToRun } from '../../matrix/listing.js'
import type { Cost } from '../../review/cost.js'
import type { Outcome } from '../../sweep/outcome.js'
import { groupBy, highest, lowest, sum } from '../../values.js'
import { formatGpuHours } from '../gpu-hours.js'
import { listFirstNames } from './key-wording.js'

interface RunnerJobs {
  runner: string
  jobs: Job[]
}

const MAX_RUNNER_ROWS = 20

export const RUNNER_COLUMNS = ['Runner', 'Benchmarks', 'Evals', 'GPUs per job', 'GPUs in all']

const listGpuCounts = (jobs: Job[]): number[] => jobs.map(({ gpus }) => gpus)
const sumGpus = (jobs: Job[]): number => sum(listGpuCounts(jobs))

/** How many GPUs each job takes: "8", or "4 to 8". */
function describeGpuRange(jobs: Job[]): string {
  const fewest = lowest(listGpuCounts(jobs))
  const most = highest(listGpuCounts(jobs))
  return fewest === most ? String(most) : `${fewest} to ${most}`
}

function groupJobsByRunner(jobs: Job[]): RunnerJobs[] {
  const jobsByRunner = groupBy(jobs, ({ runner }) => runner || 'none')
  return Array.from(jobsByRunner, ([runner, runnerJobs]) => ({ runner, jobs: runnerJobs }))
}

function describeDuration({ measured, stated, unknownJobs }: Cost): string {
  if (measured.jobs === 0 && stated.jobs === 0) {
    return `How long ${unknownJobs === 1 ? 'it takes' : 'they take'} is not known.`
  }
  const sentences: string[] = []
  if (measured.jobs > 0) {
    const jobs = count(measured.jobs, 'job')
    sentences.push(`About ${formatGpuHours(measured.gpuHours)} for ${jobs}, by this pull request's earlier runs.`)
  }
  if (stated.jobs > 0) {
    const jobs = count(stated.jobs, 'agentic job')
    sentences.push(`At least ${formatGpuHours(stated.gpuHours)} for ${jobs}, by ${say`${'duration'}`}.`)
  }
  if (unknownJobs > 0) sentences.push(`The time of ${count(unknownJobs, 'more job')} is not known.`)
  return sentences.join(' ')
}

/** The size of the jobs, their busiest runners, how long they take, and how to save some. Nothing if no job runs. */
export function describeCost({ jobs, cost, review }: Outcome): string | undefined {
  const running = listJobsToRun(jobs)
  if (!cost || running.length === 0) return undefined

  const busiestFirst = groupJobsByRunner(running).sort((a, b) => sumGpus(b.jobs) - sumGpus(a.jobs))
  const runners = listFirstNames(busiestFirst.map(({ runner }) => runner))
  const unit = highest(listGpuCounts(running)) === 1 ? 'GPU' : 'GPUs'
  const sentences = [
    `${count(running.length, 'job')} of ${describeGpuRange(running)} ${unit}, on ${runners}.`,
    describeDuration(cost),
  ]
  if (review?.jobsSavedByAppendOnly) {
    const saved = count(review.jobsSavedByAppendOnly, 'job')
    sentences.push(`This change only adds points: ${say`${'append-only: true'}`} in its entry would save ${saved}.`)
  }
  return sentences.join(' ')
}

/**
 * The rows under `RUNNER_COLUMNS`, for the jobs that will run. One runner gets none, since the cost line has said it
 * all. If there are too many, the last row sums up the rest.
 * A row's first cell is text from the pull request, which the caller must quote.
 */
export function listRunnerRows(outcome: Outcome): string[][] {
  const groups = groupJobsByRunner(listJobsToRun(outcome.jobs))
  if (groups.length < 2) return []
  if (groups.length > MAX_RUNNER_ROWS) {
    const others = groups.splice(MAX_RUNNER_ROWS - 1)
    groups.push({ runner: `${others.length} more`, jobs: others.flatMap(({ jobs }) => jobs) })
  }
  return groups.map(({ runner, jobs }) => {
    const evalCount = jobs.filter((job) => job.isEval).length
    return [
      runner,
      formatNumber(jobs.length - evalCount),
      formatNumber(evalCount),
      describeGpuRange(jobs),
      formatNumber(sumGpus(jobs)),
    ]
  })
}

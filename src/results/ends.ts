// What became of each planned job, by the jobs that GitHub lists for the run.

import type { NamedJob } from '../matrix/listing.js'
import { isReused, sumGpuHours } from '../matrix/listing.js'
import type { RunJob } from '../reuse/runs.js'
import { jobsById, secondsOf } from '../reuse/runs.js'
import { groupBy } from '../values.js'
export const ENDS = ['passed', 'failed', 'cancelled', 'reused', 'running', 'not run'] as const
export type End = (typeof ENDS)[number]

export interface Ended {
  job: NamedJob
  end: End
  /** Of the job that failed. */
  url?: string
  gpuHours: number
}

/** The names of ours that a job's name can hold whole: after a caller's name or other words, and before brackets. */
const namesIn = (text: string): string[] =>
  text.split(/[^\w.+ -]/).flatMap((piece) => {
    const words = piece.trim().split(' ')
    return words.map((_, index) => words.slice(index).join(' '))
  })

const hasFailed = ({ conclusion }: RunJob): boolean =>
  conclusion !== undefined && !['success', 'skipped', 'cancelled', 'neutral'].includes(conclusion)

function endOf(found: RunJob[]): End {
  const has = (conclusion?: string): boolean => found.some((one) => one.conclusion === conclusion)
  if (found.some(hasFailed)) return 'failed'
  if (has('cancelled')) return 'cancelled'
  if (has(undefined)) return 'running'
  return has('success') ? 'passed' : 'not run'
}

export function endsOf(jobs: NamedJob[], runJobs: RunJob[]): Ended[] {
  const planned = new Set(jobs.map(({ name }) => name))
  const byName = groupBy(runJobs, ({ name }) => namesIn(name).find((whole) => planned.has(whole)))
  return jobs.map((job) => {
    if (isReused(job)) return { job, end: 'reused', gpuHours: 0 }
    const found = jobsById(runJobs).get(job.id ?? '') ?? byName.get(job.name) ?? []
    const gpuHours = sumGpuHours([{ ...job, seconds: secondsOf(found) }])
    return { job, end: endOf(found), url: found.find(hasFailed)?.url, gpuHours }
  })
}

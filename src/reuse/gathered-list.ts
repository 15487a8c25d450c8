// The small artifact in which `command: gather` lists the results that it copies into a run. A copy keeps only its
// name, so without this list nobody could tell on which files it was measured, or when.

import { isMap } from '../values.js'

const NAME = 'sweep-matrix-gathered'
const NAME_WITH_PART = /^sweep-matrix-gathered(?:-\d+)?$/
const VERSION = 1

/** The run in which a job really ran. Later plans judge a copy by this run, not by the one that holds the copy. */
export interface Measurement {
  runId: number
  runCreatedAt: number
  headSha: string
  /** When the job started, and how long it took. */
  startedAt: number
  seconds: number
}

export interface GatheredJob {
  /** The id under which it was measured. */
  id: string
  measurement: Measurement
  /** The names of its result artifacts. */
  results: string[]
}

/** Each job that copies a part writes a list of its own. */
export const gatheredListName = (part?: number): string => (part === undefined ? NAME : `${NAME}-${part}`)

export const isGatheredList = (name: string): boolean => NAME_WITH_PART.test(name)

/** GitHub keeps these lists for months, so this is a stored format: fields may be added, and nothing else may change. */
export function writeGatheredList(jobs: GatheredJob[]): string {
  return JSON.stringify({ version: VERSION, jobs })
}

function isGatheredJob(job: unknown): job is GatheredJob {
  if (!isMap(job) || !isMap(job.measurement) || !Array.isArray(job.results)) return false
  const { runId, runCreatedAt, headSha, startedAt, seconds } = job.measurement
  const hasNumbers = [runId, runCreatedAt, startedAt, seconds].every(Number.isFinite)
  return hasNumbers && [job.id, headSha, ...job.results].every((text) => typeof text === 'string')
}

/** Undefined if the text is not a list that this version can read. */
export function parseGatheredList(text: string): GatheredJob[] | undefined {
  try {
    const { version, jobs } = JSON.parse(text)
    return version === VERSION && jobs.every(isGatheredJob) ? jobs : undefined
  } catch {
    return undefined
  }
}

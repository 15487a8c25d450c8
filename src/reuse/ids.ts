// A job's id, such as `3fa85f6457-9c1b2e`. The workflow puts it in the job's name, which is how a later run finds the job.
//
// Its first part, the measurement hash, covers the job's fields. GitHub keeps it in the names of old jobs, so it is a
// stored format, and what goes into it must never change. The second, the environment hash, covers the files that the
// job runs (see environment.ts). It may change between releases, which only costs a re-run.

import { omitQueueFields } from '../jobs/job.js'
import type { IdentifiedJob, NamedJob } from '../matrix/listing.js'
import { canonicalJson, distinct, sha256 } from '../values.js'

const MEASUREMENT_DIGITS = 10
export const ENVIRONMENT_DIGITS = 6
const ID_PATTERN = /(?<![\da-f])[\da-f]{10}-[\da-f]{6}(?![\da-f])/g
/** GitHub cuts a job's name here, which is why the id comes first in the title. */
export const MAX_TITLE_LENGTH = 100

/** The ids that the name of a job or an artifact holds. */
export const findIds = (name: string): string[] => distinct(name.match(ID_PATTERN) ?? [])

export const measurementHashOf = (id: string): string => id.slice(0, MEASUREMENT_DIGITS)

export const environmentHashOf = (id: string): string => id.slice(MEASUREMENT_DIGITS + 1)

/** `labels` are the pull request's labels that change what a job does, such as `agentx-fast`. */
export function hashMeasurement(job: NamedJob, labels: string[]): string {
  return sha256(canonicalJson([job.list, omitQueueFields(job), labels.toSorted()])).slice(0, MEASUREMENT_DIGITS)
}

export function withId(job: NamedJob, environmentHash: string, labels: string[]): IdentifiedJob {
  const id = `${hashMeasurement(job, labels)}-${environmentHash}`
  return { ...job, id, title: `${id} ${job.name}`.slice(0, MAX_TITLE_LENGTH).trimEnd() }
}

// The decisions of `command: gather`: which artifacts to copy into this run, and the list that records them.
// Afterwards the run holds what it would hold had every job run, so that nothing downstream needs to know of reuse.

import { refuse } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import type { NamedJob } from '../matrix/listing.js'
import { distinctBy, sum } from '../values.js'
import type { GatheredJob } from './gathered-list.js'
import type { Artifact } from './github.js'
import { isCopy, type JobRecord, type RunRecord } from './run-record.js'

/** GitHub lets one job of a workflow upload 500 artifacts. This leaves room for the job's other steps. */
const MAX_COPIES_PER_CALL = 450

const countResults = (jobs: NamedJob[]): number => sum(jobs.map(({ resultsToGather = 0 }) => resultsToGather))

/** The jobs whose results are to be copied, in parts that each fit one call. */
export function splitIntoGatherParts(jobs: NamedJob[]): NamedJob[][] {
  const parts: NamedJob[][] = []
  let resultsInPart = Infinity
  // Two keys can plan the very same job. Those share an id, and so their results.
  for (const job of distinctBy(jobs, ({ id }) => id)) {
    if (!job.resultsToGather) continue
    if (resultsInPart + job.resultsToGather > MAX_COPIES_PER_CALL) {
      parts.push([])
      resultsInPart = 0
    }
    parts.at(-1)?.push(job)
    resultsInPart += job.resultsToGather
  }
  return parts
}

/** The jobs that one call copies for. Without `part`, that is all of them. */
export function pickJobsToGather(planJobs: NamedJob[], part: number | undefined): NamedJob[] {
  const parts = splitIntoGatherParts(planJobs)
  if (parts.length === 0) return []
  const fix = say`Run this job as a matrix over the plan's output ${'gather-parts'}, and pass each number as ${'part'}.`
  const jobs = part === undefined ? parts.flat() : parts[part - 1]
  if (!jobs) refuse('invalid-input', {}, say`${'part'} is ${part ?? 0}, and the last part is ${parts.length}.`, fix)
  if (countResults(jobs) > MAX_COPIES_PER_CALL) {
    const message = say`This call would copy ${countResults(jobs)} artifacts, past the limit of ${MAX_COPIES_PER_CALL}.`
    refuse('limit', {}, message, fix)
  }
  return jobs
}

export interface Copy {
  artifact: Artifact
  fromRunId: number
}

export interface CopyPlan {
  /** The content of the list, which is uploaded before the first copy. */
  list: GatheredJob[]
  /** The artifacts that this run still lacks. */
  copies: Copy[]
}

const RUN_AGAIN = 'Choose "Re-run all jobs", or push again, so that the job runs.'

/**
 * Refuses if a name is taken. An artifact of that name is our own earlier copy only if it was made after this
 * call's list, and no other part lists it. Anything else is another job's, and is never overwritten or passed off as a copy.
 */
function findMissingCopies({ list, copies }: CopyPlan, thisRun: RunRecord, listName: string): Copy[] {
  const present = new Map(thisRun.contents.artifacts.map((artifact) => [artifact.name, artifact]))
  const listedAt = present.get(listName)?.createdAt ?? Infinity
  const ids = new Set(list.map(({ id }) => id))
  const otherParts = thisRun.contents.gathered?.filter(({ id }) => !ids.has(id)) ?? []
  const names = new Set(otherParts.flatMap(({ results }) => results))
  for (const { artifact, fromRunId } of copies) {
    const namesake = present.get(artifact.name)
    if (names.has(artifact.name) || (namesake && namesake.createdAt < listedAt)) {
      const message = `${say`The result ${artifact.name}`} of run ${fromRunId} cannot be copied, because another artifact of this run has its name.`
      // biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
      const fix = say`Put ${'${{ matrix.id }}'} in the name of each result, and gather each part in one job.`
      refuse('lost-result', {}, message, fix)
    }
    names.add(artifact.name)
  }
  return copies.filter(({ artifact }) => !present.has(artifact.name))
}

/** The complete copy of a job's results that an earlier call has made. It stays, even if the original has expired since. */
export function findCopy({ id = '' }: NamedJob, thisRun: RunRecord): JobRecord | undefined {
  const here = thisRun.findMeasurement(id)
  return here?.state === 'passed' && isCopy(here) ? here : undefined
}

/** Where a reused job's results are now. `sources` are the runs that jobs are reused from. Refuses if a result has gone. */
export function requireResults(job: NamedJob, sources: Map<number, RunRecord>, thisRun: RunRecord): JobRecord {
  const { id = '', name, reusedFrom = 0, resultsToGather = 0 } = job
  const found = findCopy(job, thisRun) ?? sources.get(reusedFrom)?.findMeasurement(id)
  if (found?.state === 'passed' && found.results.length >= resultsToGather) return found
  const hasSucceeded = found?.state === 'passed' || found?.state === 'no result'
  const left = hasSucceeded ? found.results.filter(({ isExpired }) => !isExpired).length : 0
  const message = `A result of ${say`${name}`} is gone: run ${reusedFrom} had ${count(resultsToGather, 'artifact')} of it, and now has ${left} from a job that passed.`
  refuse('lost-result', {}, message, RUN_AGAIN)
}

export function planCopies(
  jobs: NamedJob[],
  sources: Map<number, RunRecord>,
  thisRun: RunRecord,
  listName: string,
): CopyPlan {
  const list: GatheredJob[] = []
  const copies: Copy[] = []
  for (const job of jobs) {
    const { id = '', measurement, results, run } = requireResults(job, sources, thisRun)
    list.push({ id, measurement, results: results.map(({ name }) => name) })
    if (run.id !== thisRun.run.id) copies.push(...results.map((artifact) => ({ artifact, fromRunId: run.id })))
  }
  return { list, copies: findMissingCopies({ list, copies }, thisRun, listName) }
}

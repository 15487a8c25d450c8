// Reads the file that the `jobs-from` input names. It holds the output of the team's own generator:
// either a `search-space-config` object, whose jobs are sorted into named lists, or one flat list of jobs.

import { type Place, refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { EVAL_LISTS, type JobListName } from '../../jobs/job.js'
import { MAX_NESTING } from '../../limits.js'
import { parseJson } from '../../project/json.js'
import { readSource } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { type Fields, isMap } from '../../values.js'
import { refuseDeepNesting, type Source } from '../../yaml/syntax.js'

/** A job as the file has it. */
export interface WrittenJob {
  /** The list that holds the job. Missing if the file is a flat list. */
  list?: JobListName
  fields: Fields
}

export interface JobsFile {
  file: string
  /** Whether the file is one list of jobs, and not a `search-space-config` object. */
  isFlat: boolean
  jobs: WrittenJob[]
  /** The object with its jobs taken out. Our output starts from it, so that whatever else it holds is kept. */
  otherContent: Fields
}

/** One top-level field of the object, split into its jobs and everything else. */
interface SplitField {
  jobs: WrittenJob[]
  withoutJobs: unknown
}

/** These fields hold a map from a bucket, such as `8k1k`, to a list of jobs. */
const BUCKETED_LISTS = ['single_node', 'multi_node']
const KNOWN_LISTS = [...BUCKETED_LISTS, ...Object.values(EVAL_LISTS)]
const FORMAT_HINT = say`Give it your generator's standard output: a ${'search-space-config'} object, or a list of jobs.`

/** Goes level by level, because recursion would overflow the stack on the very input that this is to refuse. */
function isNestedTooDeeply(root: unknown): boolean {
  let level = [root]
  for (let depth = 0; depth <= MAX_NESTING && level.length > 0; depth++) {
    const containers = level.filter((value) => typeof value === 'object' && value !== null)
    level = containers.flatMap((container) => Object.values(container))
  }
  return level.length > 0
}

const holdsJobs = (value: unknown): boolean => Array.isArray(value) && value.some(isMap)

function refuseFormat(place: Place, message: string): never {
  refuse('invalid-input', place, message, FORMAT_HINT)
}

function readJobList(value: unknown, list: JobListName | undefined, place: Place): WrittenJob[] {
  const name = list?.join('.') ?? ''
  if (!Array.isArray(value)) refuseFormat(place, say`${name} is not a list.`)
  return value.map((fields, index) => {
    if (!isMap(fields)) refuseFormat(place, say`${`${name}[${index}]`} is not a job.`)
    return { list, fields }
  })
}

function splitBuckets(name: string, value: unknown, place: Place): SplitField {
  if (!isMap(value)) refuseFormat(place, say`${name} is not a map of buckets.`)
  const buckets = Object.entries(value)
  // In a field that we know, a bucket that is neither null nor a list of jobs is an error, so it is read too.
  const isKnown = BUCKETED_LISTS.includes(name)
  const jobBuckets = buckets.filter(([, content]) => holdsJobs(content) || (isKnown && content !== null))
  return {
    jobs: jobBuckets.flatMap(([bucket, content]) => readJobList(content, [name, bucket], place)),
    withoutJobs: Object.fromEntries(buckets.filter(([, content]) => !holdsJobs(content))),
  }
}

/** A field that we do not know is read as jobs if it looks like jobs, so that none of a fork's jobs goes missing. */
function splitField(name: string, value: unknown, place: Place): SplitField {
  if (name === 'changelog_metadata' || value === null) return { jobs: [], withoutJobs: value }
  const isKnown = KNOWN_LISTS.includes(name)
  const hasBuckets = isKnown ? BUCKETED_LISTS.includes(name) : isMap(value) && Object.values(value).some(holdsJobs)
  if (hasBuckets) return splitBuckets(name, value, place)
  if (isKnown || holdsJobs(value)) return { jobs: readJobList(value, [name], place), withoutJobs: [] }
  return { jobs: [], withoutJobs: value }
}

/** Refuses text that is not JSON, or that has neither of the two formats. */
export function parseJobsFile(source: Source): JobsFile {
  const { file } = source
  const place = { file, line: 1 }
  const isEmpty = source.text.trim() === ''
  const syntaxFix = isEmpty
    ? `The generator may have failed. ${FORMAT_HINT}`
    : `${FORMAT_HINT} It must contain nothing else.`
  const root = parseJson(source, say`The file of ${'jobs-from'}`, syntaxFix)
  if (isNestedTooDeeply(root)) refuseDeepNesting(place)

  if (Array.isArray(root)) return { file, isFlat: true, jobs: readJobList(root, undefined, place), otherContent: {} }
  if (!isMap(root) || !KNOWN_LISTS.some((name) => Object.hasOwn(root, name))) {
    refuseFormat(place, say`The file of ${'jobs-from'} is not a list, and has none of ${KNOWN_LISTS}.`)
  }
  const fields = Object.entries(root).map(([name, value]) => ({ name, ...splitField(name, value, place) }))
  return {
    file,
    isFlat: false,
    jobs: fields.flatMap(({ jobs }) => jobs),
    otherContent: Object.fromEntries(fields.map(({ name, withoutJobs }) => [name, withoutJobs])),
  }
}

/** `disk` is the working directory and not a commit, since an earlier step of the workflow writes the file. */
export async function readJobsFile(disk: Revision, path: string): Promise<JobsFile> {
  const source = await readSource(disk, path)
  if (!source) {
    const fix = 'Write it in an earlier step of the same job, or correct the path.'
    refuse('missing-file', {}, say`${'jobs-from'} names ${path}, which is not a file.`, fix)
  }
  return parseJobsFile(source)
}

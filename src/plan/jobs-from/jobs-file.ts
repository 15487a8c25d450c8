// The file that `jobs-from` names: a `search-space-config` object, or a flat list.

import { refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { EVAL_LISTS, type List } from '../../jobs/job.js'
import { MAX_NESTING } from '../../limits.js'
import { parseJson } from '../../project/json.js'
import { readSource } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { type Fields, isMap } from '../../values.js'
import { refuseNesting, type Source } from '../../yaml/syntax.js'

export interface WrittenJob {
  /** None in a flat list. */
  list?: List
  fields: Fields
}

export interface JobsFile {
  file: string
  isFlat: boolean
  jobs: WrittenJob[]
  /** The object without its jobs, so that all else in it passes through. */
  frame: Fields
}

const BUCKETED = ['single_node', 'multi_node']
const KNOWN = [...BUCKETED, ...Object.values(EVAL_LISTS)]
const SHAPES = say`Give it your generator's standard output: a ${'search-space-config'} object, or a list of jobs.`

function nestsTooDeep(root: unknown): boolean {
  let level = [root]
  for (let depth = 0; depth <= MAX_NESTING && level.length > 0; depth++)
    level = level.flatMap((value) => (typeof value === 'object' && value ? Object.values(value) : []))
  return level.length > 0
}

const holdsJobs = (value: unknown): boolean => Array.isArray(value) && value.some(isMap)

export function parseJobsFile(source: Source): JobsFile {
  const { file } = source
  const place = { file, line: 1 }
  const root = parseJson(
    source,
    say`The file of ${'jobs-from'}`,
    source.text.trim() ? `${SHAPES} Nothing else may stand in it.` : `The generator may have failed. ${SHAPES}`,
  )
  if (nestsTooDeep(root)) refuseNesting(place)
  const refuseShape = (message: string): never => refuse('invalid-input', place, message, SHAPES)
  const jobsIn = (value: unknown, list?: List): WrittenJob[] => {
    const name = list?.join('.') ?? ''
    if (!Array.isArray(value)) return refuseShape(say`${name} is not a list.`)
    return value.map((fields, index) =>
      isMap(fields) ? { list, fields } : refuseShape(say`${`${name}[${index}]`} is not a job.`),
    )
  }
  if (Array.isArray(root)) return { file, isFlat: true, jobs: jobsIn(root), frame: {} }
  if (!isMap(root) || !KNOWN.some((name) => Object.hasOwn(root, name)))
    return refuseShape(say`The file of ${'jobs-from'} is no list, and has none of ${KNOWN}.`)

  const read = Object.entries(root).map(([name, value]): { name: string; rest: unknown; jobs: WrittenJob[] } => {
    if (name === 'changelog_metadata' || value === null) return { name, rest: value, jobs: [] }
    if (BUCKETED.includes(name) || (!KNOWN.includes(name) && isMap(value) && Object.values(value).some(holdsJobs))) {
      const buckets = isMap(value) ? Object.entries(value) : refuseShape(say`${name} is not a map of buckets.`)
      const isList = ([, list]: [string, unknown]): boolean =>
        holdsJobs(list) || (BUCKETED.includes(name) && list !== null)
      const jobs = buckets.filter(isList).flatMap(([bucket, list]) => jobsIn(list, [name, bucket]))
      return { name, jobs, rest: Object.fromEntries(buckets.filter(([, list]) => !holdsJobs(list))) }
    }
    return KNOWN.includes(name) || holdsJobs(value)
      ? { name, rest: [], jobs: jobsIn(value, [name]) }
      : { name, rest: value, jobs: [] }
  })
  const frame = Object.fromEntries(read.map(({ name, rest }) => [name, rest]))
  return { file, isFlat: false, jobs: read.flatMap(({ jobs }) => jobs), frame }
}

export async function readJobsFile(disk: Revision, path: string): Promise<JobsFile> {
  const source = await readSource(disk, path)
  const fix = 'Write it in an earlier step of the same job, or correct the path.'
  return parseJobsFile(source ?? refuse('missing-file', {}, say`${'jobs-from'} names ${path}, which is no file.`, fix))
}

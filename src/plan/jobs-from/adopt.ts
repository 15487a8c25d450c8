// Turns the jobs that the team's own generator wrote (the `jobs-from` input) into jobs of our plan.
// Their fields stay as they are. We only work out what later stages need, such as each job's kind, key and GPU count.

import type { Draft } from '../../jobs/draft.js'
import { chooseJobList, EVAL_LISTS, EVAL_SHAPES, type Job, type JobKind, type JobListName } from '../../jobs/job.js'
import { readSizeField } from '../../keys/recipe.js'
import { SCENARIO_TYPES, type Shape } from '../../keys/rows.js'
import { distinct, type Fields, isMap, sum } from '../../values.js'
import { listJobConcurrencies } from './job-fields.js'
import type { JobsFile, WrittenJob } from './jobs-file.js'
import { createJobMatcher } from './match.js'

/** A bucket that is named for its input and output lengths, such as `8k1k` or `4096_512`. */
const LENGTH_BUCKET = /^\d+(?:k\d+k|_\d+)$/

/** Empty if the field is missing or is not text. */
function readTextField(fields: Fields, name: string): string {
  const value = fields[name]
  return typeof value === 'string' ? value : ''
}

function inferShapeFromFields(scenarioType: unknown, fields: Fields): Shape | undefined {
  const isMultiNode = isMap(fields.prefill)
  if (scenarioType === 'video-generation') return 'video'
  if (scenarioType === 'agentic-coding') return isMultiNode ? 'multi-node-agentic' : 'agentic'
  if (typeof fields.isl !== 'number') return undefined
  return isMultiNode ? 'multi-node' : 'single-node'
}

/** A list that we do not know gives no shape: the team may run its jobs in a way that their fields do not show. */
function inferShapeFromList([name, bucket = '']: JobListName): Shape | undefined {
  const isMultiNode = name === 'multi_node'
  if (!isMultiNode && name !== 'single_node') return EVAL_SHAPES.find((shape) => EVAL_LISTS[shape] === name)
  if (bucket === 'agentic') return isMultiNode ? 'multi-node-agentic' : 'agentic'
  if (LENGTH_BUCKET.test(bucket)) return isMultiNode ? 'multi-node' : 'single-node'
  return bucket === 'video' ? 'video' : undefined
}

/** Undefined for a job of a sort that we do not know. */
function inferShape({ list, fields }: WrittenJob): Shape | undefined {
  const scenarioType = fields['scenario-type'] ?? 'fixed-seq-len'
  if (!SCENARIO_TYPES.some((known) => known === scenarioType)) return undefined
  return list ? inferShapeFromList(list) : inferShapeFromFields(scenarioType, fields)
}

function chooseKind(shape: Shape | undefined, isEval: boolean): JobKind {
  if (!shape) return 'other'
  return isEval && shape !== 'video' ? `${shape}-eval` : shape
}

/** The list of `search-space-config` for a job that came in a flat list. */
function chooseList(fields: Fields, shape: Shape | undefined, isEval: boolean): JobListName {
  if (!shape) return ['other']
  return chooseJobList(shape, isEval, { isl: readSizeField(fields, 'isl'), osl: readSizeField(fields, 'osl') })
}

/** The GPUs that one copy of the model takes. */
function countReplicaGpus(sizes: Fields): number {
  return readSizeField(sizes, 'tp', 0) * readSizeField(sizes, 'pp') * readSizeField(sizes, 'pcp-size')
}

function estimateGpus(fields: Fields): number {
  const workers = [fields.prefill, fields.decode].filter(isMap)
  if (workers.length === 0) return countReplicaGpus(fields)
  return sum(
    workers.map(
      (worker) => readSizeField(worker, 'num-worker') * readSizeField(worker, 'dwdp-size') * countReplicaGpus(worker),
    ),
  )
}

/** A label for a job that matches none of ours: its `name`, or else the fields that say most about it. */
function makeFallbackLabel(fields: Fields): string {
  const name = readTextField(fields, 'name')
  if (name) return name
  const words = ['exp-name', 'scenario-type', 'framework', 'runner'].map((field) => readTextField(fields, field))
  if (typeof fields.tp === 'number') words.push(`tp${fields.tp}`)
  return distinct(words).filter(Boolean).join(' ') || 'job'
}

/** The matching job's draft, with the concurrencies and the eval that the team's job really runs. */
function adaptDraft(draft: Draft, fields: Fields, isEval: boolean): Draft {
  const evalConc = fields['eval-conc']
  const evalMarks = typeof evalConc === 'number' ? { 'eval-conc': evalConc } : {}
  return { ...draft, concs: listJobConcurrencies(fields), eval: isEval ? evalMarks : undefined }
}

function adoptJob(written: WrittenJob, match: Job | undefined): Job {
  const { fields, list } = written
  const shape = inferShape(written)
  // Of the lists that we know, only those of evals have no bucket.
  const isInEvalList = shape !== undefined && list?.length === 1
  const isEval = fields['eval-only'] === true || isInEvalList
  return {
    source: 'jobs-from',
    kind: chooseKind(shape, isEval),
    fields,
    key: match?.key ?? '',
    list: list ?? chooseList(fields, shape, isEval),
    isEval,
    runner: readTextField(fields, 'runner'),
    gpus: readSizeField(fields, 'gpus', match?.gpus ?? estimateGpus(fields)),
    concs: listJobConcurrencies(fields),
    label: match?.label ?? makeFallbackLabel(fields),
    draft: match?.draft && adaptDraft(match.draft, fields, isEval),
  }
}

/** One job for each job of the file, in the file's order. Its match in `builtJobs` supplies its key, label, GPUs and draft. */
export function adoptJobs({ jobs }: JobsFile, builtJobs: Job[]): Job[] {
  const findMatch = createJobMatcher(builtJobs)
  return jobs.map((written) => adoptJob(written, findMatch(written.fields)))
}

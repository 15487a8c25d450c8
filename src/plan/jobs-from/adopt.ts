// A job from the team's own generator, as a job of our plan. Its fields stay as they are.

import { EVAL_LISTS, EVAL_SHAPES, type Job, type List, listFor } from '../../jobs/job.js'
import { sizeIn } from '../../keys/recipe.js'
import { SCENARIO_TYPES, type Shape } from '../../keys/rows.js'
import { asList, canonicalJson, carried, distinct, type Fields, isMap, memoize, sum, valueAt } from '../../values.js'
import { comparable, EVAL_FIELDS } from './differences.js'
import type { JobsFile, WrittenJob } from './jobs-file.js'

const LENGTH_NAME = /^\d+(?:k\d+k|_\d+)$/

const textIn = (fields: Fields, name: string): string => (typeof fields[name] === 'string' ? fields[name] : '')

function shapeByFields(fields: Fields): Shape | undefined {
  const type = fields['scenario-type'] ?? 'fixed-seq-len'
  const isMulti = isMap(fields.prefill)
  if (type === 'video-generation') return 'video'
  if (type === 'agentic-coding') return isMulti ? 'multi-node-agentic' : 'agentic'
  if (type !== 'fixed-seq-len' || typeof fields.isl !== 'number') return undefined
  return isMulti ? 'multi-node' : 'single-node'
}

/** A list that we do not know says something of its jobs that we cannot see. */
function shapeByList([name, bucket = '']: List): Shape | undefined {
  const isMulti = name === 'multi_node'
  if (!isMulti && name !== 'single_node') return EVAL_SHAPES.find((shape) => EVAL_LISTS[shape] === name)
  if (bucket === 'agentic') return isMulti ? 'multi-node-agentic' : 'agentic'
  if (LENGTH_NAME.test(bucket)) return isMulti ? 'multi-node' : 'single-node'
  return bucket === 'video' ? 'video' : undefined
}

function shapeOf({ list, fields }: WrittenJob): Shape | undefined {
  if (!list) return shapeByFields(fields)
  const type = fields['scenario-type'] ?? 'fixed-seq-len'
  return SCENARIO_TYPES.some((known) => known === type) ? shapeByList(list) : undefined
}

function gpusIn(fields: Fields): number {
  const replica = (sizes: Fields): number => sizeIn(sizes, 'tp', 0) * sizeIn(sizes, 'pp') * sizeIn(sizes, 'pcp-size')
  const workers = [fields.prefill, fields.decode].filter(isMap)
  if (workers.length === 0) return replica(fields)
  return sum(workers.map((worker) => sizeIn(worker, 'num-worker') * sizeIn(worker, 'dwdp-size') * replica(worker)))
}

const concsIn = (fields: Fields): number[] =>
  asList(fields.conc ?? fields['conc-list']).filter((conc) => typeof conc === 'number')

const SETUP = [
  ...['image', 'model', 'model-prefix', 'precision', 'framework', 'runner', 'spec-decoding', 'scenario-type'],
  ...['isl', 'osl', 'tp', 'ep', 'dp-attn', 'kv-offloading', 'srt-recipe', 'spec', 'set'],
]

/** What a job is in every layout so far. Two generators that agree on this mean the same row. */
export function setupOf(fields: Fields): string {
  const workers = [fields.prefill, fields.decode].map((worker) =>
    ['num-worker', 'tp', 'ep', 'dp-attn'].map((name) => valueAt(worker, name)),
  )
  return canonicalJson([SETUP.map((name) => fields[name]), workers, fields.spec && fields.gpus])
}

/** Finds our job for one of theirs: the same recipe, or else the same setup, with all of its concurrencies. */
function matcher(ours: Job[]): (fields: Fields) => Job | undefined {
  const recipeIn = (fields: Fields): string => canonicalJson(carried(comparable(fields), ...NOT_OF_RECIPE))
  const finders = [recipeIn, setupOf].map((identity) => {
    const byPoint = new Map<string, Map<number, Job>>()
    const pointsFor = memoize((_: string) => new Map<number, Job>(), byPoint)
    for (const job of ours.toReversed()) {
      const points = pointsFor(identity(job.fields))
      for (const conc of job.concs) points.set(conc, job)
    }
    return (fields: Fields): Job | undefined => {
      const points = byPoint.get(identity(fields))
      const found = concsIn(fields).map((conc) => points?.get(conc))
      return found.every(Boolean) ? found[0] : undefined
    }
  })
  return (fields) => finders.reduce<Job | undefined>((found, find) => found ?? find(fields), undefined)
}

const NOT_OF_RECIPE = ['conc', 'conc-list', 'exp-name', 'recipe-fingerprint', 'require-power', ...EVAL_FIELDS]

function labelIn(fields: Fields): string {
  const words = ['name', 'exp-name', 'scenario-type', 'framework', 'runner'].map((name) => textIn(fields, name))
  const [name, ...rest] = words
  return (
    name ||
    distinct([...rest, typeof fields.tp === 'number' ? `tp${fields.tp}` : ''])
      .filter(Boolean)
      .join(' ') ||
    'job'
  )
}

export function adoptJobs({ jobs }: JobsFile, ours: Job[]): Job[] {
  const matchOf = matcher(ours)
  return jobs.map((written): Job => {
    const { fields, list } = written
    const shape = shapeOf(written)
    const isEval = fields['eval-only'] === true || (shape !== undefined && list?.length === 1)
    const kind = !shape ? 'other' : isEval && shape !== 'video' ? (`${shape}-eval` as const) : shape
    const [match, concs] = [matchOf(fields), concsIn(fields)]
    const evalConc = fields['eval-conc']
    const marks = typeof evalConc === 'number' ? { 'eval-conc': evalConc } : {}
    const lengths = { isl: sizeIn(fields, 'isl'), osl: sizeIn(fields, 'osl') }
    return {
      isOurs: false,
      kind,
      fields,
      key: match?.key ?? '',
      list: list ?? (shape ? listFor(shape, isEval, lengths) : ['other']),
      isEval,
      runner: textIn(fields, 'runner'),
      gpus: sizeIn(fields, 'gpus', match?.gpus ?? gpusIn(fields)),
      concs,
      label: match?.label ?? labelIn(fields),
      draft: match?.draft && { ...match.draft, concs, eval: isEval ? marks : undefined },
    }
  })
}

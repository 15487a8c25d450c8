// Where the team's generator and we disagree.
import { type Job, QUEUE_FIELDS } from '../../jobs/job.js'
import { flatten } from '../../keys/flatten.js'
import { withoutDefaults } from '../../keys/recipe.js'
import { canonicalJson, carried, distinct, type Fields, lookUp, withoutPairs } from '../../values.js'
import { setupOf } from './adopt.js'

export interface Differences {
  onlyOurs: Job[]
  onlyTheirs: Job[]
  /** Of jobs that are otherwise alike: each field once, with the first two values. */
  fields: { name: string; ours?: string; theirs?: string }[]
}

export const EVAL_FIELDS = ['run-eval', 'eval-only', 'eval-conc', 'eval-all-concs', 'eval-framework', 'eval-suite']

const FILLED: Fields = { 'run-eval': false, 'eval-only': false, 'eval-all-concs': false, 'decode-cpu-dram-gb': 0 }

/** A job without its queue fields, and without the defaults that a plan fills in and a flat list lacks. */
export function comparable(fields: Fields): Fields {
  const stated = Object.entries(carried(fields, ...QUEUE_FIELDS)).filter(
    ([name, value]) => lookUp(FILLED, name) !== value,
  )
  return withoutDefaults(Object.fromEntries(stated))
}

interface Side {
  job: Job
  fields: Fields
}

function sidesOf(jobs: Job[], isFlat: boolean): Side[] {
  return jobs.flatMap((job): Side[] => {
    // Upstream's later fingerprints also cover the rendered recipe file.
    const all = comparable(job.fields)
    const fields = isFlat || all['srt-recipe'] ? carried(all, 'recipe-fingerprint') : all
    if (job.isEval || !isFlat || fields['run-eval'] !== true) return [{ job, fields }]
    // A marked job of a flat list is two jobs of a plan.
    const evaluation = { ...carried(fields, 'require-power'), 'eval-only': true }
    return [
      { job, fields: carried(fields, ...EVAL_FIELDS) },
      { job, fields: evaluation },
    ]
  })
}

/** Ever looser ways to tell that two unequal jobs were meant to be the same. */
const LIKENESSES: ((side: Side) => unknown)[] = [
  ({ fields }) => canonicalJson([setupOf(fields), fields.conc, fields['eval-only'], fields['eval-suite']]),
  ({ fields }) => canonicalJson(['model', 'framework', 'exp-name', 'conc', 'eval-only'].map((name) => fields[name])),
  ({ fields }) => canonicalJson([setupOf(fields), fields['eval-only']]),
  ({ fields }) => canonicalJson([fields['exp-name'], fields['eval-only']]),
]

export function differencesOf(ours: Job[], theirs: Job[], isFlat: boolean): Differences | undefined {
  const unequal = withoutPairs([sidesOf(ours, isFlat), sidesOf(theirs, isFlat)], ({ fields }) => canonicalJson(fields))
  if (unequal.every((side) => side.length === 0)) return undefined
  const fields = new Map<string, Differences['fields'][0]>()
  const note = (our: Side, their: Side): void => {
    const [a, b] = [new Map(flatten(our.fields)), new Map(flatten(their.fields))]
    for (const name of distinct([...a.keys(), ...b.keys()]))
      if (a.get(name) !== b.get(name) && !fields.has(name))
        fields.set(name, { name, ours: a.get(name), theirs: b.get(name) })
  }
  LIKENESSES.reduce((rest, likeness) => withoutPairs(rest, likeness, note), unequal)
  // A fingerprint differs whenever anything does.
  if (fields.size > 1) fields.delete('recipe-fingerprint')
  const jobsOf = (sides: Side[]): Job[] => distinct(sides.map(({ job }) => job))
  return { onlyOurs: jobsOf(unequal[0]), onlyTheirs: jobsOf(unequal[1]), fields: [...fields.values()] }
}

// Compares the jobs of the team's own generator with the jobs that we build for the same change,
// so that a rule can say where the two disagree.

import type { Job } from '../../jobs/job.js'
import { flattenFields } from '../../keys/flatten.js'
import { canonicalJson, distinct, type Fields, omitNulls, removeMatchingPairs } from '../../values.js'
import { comparableFields, EVAL_FIELDS, rowSignature } from './job-fields.js'

/** A field on which two otherwise matching jobs disagree. A value is missing where the job lacks the field. */
interface FieldDifference {
  name: string
  builtValue?: string
  jobsFileValue?: string
}

export interface GeneratorDifferences {
  /** Jobs that we built, for which the team's generator has no equal job. */
  onlyBuilt: Job[]
  /** Jobs of the team's generator, for which we built no equal job. */
  onlyInJobsFile: Job[]
  /** Each field that differs appears once, with its values in the first pair of jobs that disagree on it. */
  fields: FieldDifference[]
}

interface ComparableJob {
  job: Job
  fields: Fields
}

/** In a flat list, a benchmark marked `run-eval` means two jobs of a plan: the benchmark, and its eval. */
function toComparableJobs(job: Job, isFlat: boolean): ComparableJob[] {
  let fields = comparableFields(job.fields)
  // We give a job that does not offload 0 GB of DRAM. Newer generators leave the field out, which means the same.
  if (fields['kv-offloading'] !== 'dram') fields = { 'total-cpu-dram-gb': 0, ...fields }
  // A flat list need not have fingerprints. With `srt-recipe`, InferenceX's also cover the rendered recipe file.
  if (isFlat || fields['srt-recipe']) fields = omitNulls(fields, 'recipe-fingerprint')

  const includesEval = isFlat && !job.isEval && fields['run-eval'] === true
  if (!includesEval) return [{ job, fields }]
  return [
    { job, fields: omitNulls(fields, ...EVAL_FIELDS) },
    { job, fields: { ...omitNulls(fields, 'require-power'), 'eval-only': true } },
  ]
}

/** Values by which two unequal jobs are taken to be the same job, from the strictest choice to the loosest. */
const PAIRING_VALUES: ((fields: Fields) => unknown[])[] = [
  (fields) => [rowSignature(fields), fields.conc, fields['eval-only'], fields['eval-suite']],
  (fields) => [fields.model, fields.framework, fields['exp-name'], fields.conc, fields['eval-only']],
  (fields) => [rowSignature(fields), fields['eval-only']],
  (fields) => [fields['exp-name'], fields['eval-only']],
]

/** Pairs up the jobs that have no equal on the other side, and lists the fields on which the pairs disagree. */
function listFieldDifferences(unequalJobs: [ComparableJob[], ComparableJob[]]): FieldDifference[] {
  const differences = new Map<string, FieldDifference>()
  const comparePair = (built: ComparableJob, adopted: ComparableJob): void => {
    const builtValues = new Map(flattenFields(built.fields))
    const adoptedValues = new Map(flattenFields(adopted.fields))
    for (const name of distinct([...builtValues.keys(), ...adoptedValues.keys()])) {
      if (builtValues.get(name) !== adoptedValues.get(name) && !differences.has(name)) {
        differences.set(name, { name, builtValue: builtValues.get(name), jobsFileValue: adoptedValues.get(name) })
      }
    }
  }

  let unpaired = unequalJobs
  for (const pairingValues of PAIRING_VALUES) {
    unpaired = removeMatchingPairs(unpaired, ({ fields }) => canonicalJson(pairingValues(fields)), comparePair)
  }
  // The fingerprint differs whenever another field does, so it is worth naming only on its own.
  if (differences.size > 1) differences.delete('recipe-fingerprint')
  return [...differences.values()]
}

/** Undefined if both sides have the same jobs, in any order. `isFlat` says that the team's file is a flat list. */
export function compareWithTeamJobs(
  builtJobs: Job[],
  adoptedJobs: Job[],
  isFlat: boolean,
): GeneratorDifferences | undefined {
  const built = builtJobs.flatMap((job) => toComparableJobs(job, isFlat))
  const adopted = adoptedJobs.flatMap((job) => toComparableJobs(job, isFlat))
  const [onlyBuilt, onlyAdopted] = removeMatchingPairs([built, adopted], ({ fields }) => canonicalJson(fields))
  if (onlyBuilt.length === 0 && onlyAdopted.length === 0) return undefined
  return {
    onlyBuilt: distinct(onlyBuilt.map(({ job }) => job)),
    onlyInJobsFile: distinct(onlyAdopted.map(({ job }) => job)),
    fields: listFieldDifferences([onlyBuilt, onlyAdopted]),
  }
}

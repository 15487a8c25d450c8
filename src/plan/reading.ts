// From what a run is about to its jobs: ours, or those of the team's generator.

import { applyLevels, type Finding, faultsOrRethrow, isError, refuse } from '../findings/finding.js'
import { isFixed } from '../findings/raised.js'
import { say } from '../findings/text.js'
import { buildJob } from '../jobs/build.js'
import { footprintsOf } from '../jobs/footprint.js'
import type { Job } from '../jobs/job.js'
import { tooManyJobs } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import { SCENARIO_TYPES } from '../keys/rows.js'
import { MAX_JOBS } from '../limits.js'
import { locate } from '../project/locations.js'
import type { Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { planGenerated } from './generated-plan.js'
import { adoptJobs } from './jobs-from/adopt.js'
import { type Differences, differencesOf } from './jobs-from/differences.js'
import type { JobsFile } from './jobs-from/jobs-file.js'
import { type Change, NO_PLAN, type Plan, planChange, readChange } from './plan.js'
import type { Modifiers, Selector } from './selection.js'

/** With neither a comparison nor `generate`, only `jobs-from` can give jobs. */
export type Subject = { comparison: Comparison } | { revision: Revision; generate?: string }

export interface PlanRequest {
  subject: Subject
  settings: Settings
  select: readonly Selector[]
  modifiers: Modifiers
  jobsFile?: JobsFile
}

/** The jobs of a run, and what they were made from. */
export interface Reading {
  catalogue: Catalogue
  change?: Change
  plan: Plan
  jobs: Job[]
  findings: Finding[]
  /** Whether our own plan has no errors, forgiven or not. */
  isSound: boolean
  differences?: Differences
}

const NO_MODIFIERS: Modifiers = { trimConc: false, allEvals: false, evalsOnly: false }

async function withJobs(read: Omit<Reading, 'jobs' | 'findings' | 'isSound'>): Promise<Reading> {
  const { drafts, findings } = read.plan
  const footprints = await footprintsOf(
    drafts.map(({ recipe }) => recipe),
    read.catalogue,
  )
  const jobs = drafts.map((draft) => buildJob(draft, footprints.of(draft.recipe)))
  const all = applyLevels([...findings, ...footprints.findings], read.catalogue.settings.rules)
  return { ...read, jobs, findings: all, isSound: !all.some(isError) }
}

async function readOurs({ subject, settings, select, modifiers, jobsFile }: PlanRequest): Promise<Reading> {
  if ('revision' in subject) {
    const line = subject.generate ?? `full-sweep --no-evals --scenario-type ${SCENARIO_TYPES.join(' ')}`
    return withJobs(await planGenerated(subject.revision, settings, line, subject.generate ? modifiers : NO_MODIFIERS))
  }
  // A mistyped name must not read as "no new entry", or as "no runners".
  for (const file of [settings.changelogFile, settings.runnersFile])
    if (file) await requireSource(subject.comparison.head, file)
  const change = await readChange(subject.comparison, settings, jobsFile !== undefined)
  return withJobs({ plan: planChange(change, select, modifiers), catalogue: change.catalogue, change })
}

/** Where not even our own plan can be begun. */
async function readNothing({ subject, settings }: PlanRequest, thrown: unknown): Promise<Reading> {
  const findings = faultsOrRethrow(thrown)
  const revision = 'revision' in subject ? subject.revision : subject.comparison.head
  const catalogue = await Catalogue.open(revision, { ...locate(revision, settings), masters: [] }, settings)
  return { catalogue, plan: NO_PLAN, jobs: [], findings, isSound: false }
}

/** What we cannot understand, their generator has accepted. Rules that a team can set keep their level. */
const forgiven = (one: Finding): Finding =>
  isError(one) && isFixed(one.rule) && one.rule !== 'invalid-input'
    ? {
        ...one,
        level: 'warning',
        fix: one.fixWithJobsFrom ?? one.fix,
      }
    : one

async function readTheirs(request: PlanRequest, jobsFile: JobsFile): Promise<Reading> {
  const read = async (modifiers: Modifiers): Promise<Reading> => {
    const ours = await readOurs({ ...request, modifiers }).catch((thrown) => readNothing(request, thrown))
    const jobs = adoptJobs(jobsFile, ours.jobs)
    const keys = distinct(jobs.map(({ key }) => key)).filter(Boolean)
    const runs = new Set(keys)
    const findings = ours.findings.map(forgiven)
    if ('revision' in request.subject && !request.subject.generate) {
      // All keys were read only to name the jobs, so there is nothing to differ from.
      const recipes = distinct(jobs.flatMap(({ draft }) => draft?.recipe ?? []))
      return { ...ours, jobs, findings, plan: { ...NO_PLAN, keys, recipes } }
    }
    const selections = ours.plan.selections.filter(({ entry, keys: own }) => entry || own.some((key) => runs.has(key)))
    const differences = differencesOf(ours.jobs, jobs, jobsFile.isFlat)
    return { ...ours, jobs, findings, plan: { ...ours.plan, keys, selections }, differences }
  }
  const asked = await read(request.modifiers)
  if (!asked.differences || !Object.values(request.modifiers).some(Boolean)) return asked
  // Whether their generator is told of the modifiers is their business, so either plan may be the one that it agrees with.
  const plain = await read(NO_MODIFIERS)
  return plain.differences ? asked : plain
}

export async function readJobs(request: PlanRequest): Promise<Reading> {
  const { jobsFile, settings } = request
  if (jobsFile && jobsFile.jobs.length > MAX_JOBS) {
    const message = say`The file has ${jobsFile.jobs.length} jobs, past the limit of ${MAX_JOBS}.`
    refuse('limit', { file: jobsFile.file, line: 1 }, message, 'Select fewer keys or points.')
  }
  const reading = await (jobsFile ? readTheirs(request, jobsFile) : readOurs(request))
  return { ...reading, findings: [...reading.findings, ...tooManyJobs(reading.jobs, settings)] }
}

// The first two stages of a sweep: read the change, then select its jobs. We build the jobs ourselves, unless
// `jobs-from` names a file of the team's own generator. Then ours only give theirs a key and a name, and are compared with them.

import { applyLevels, type Finding, findingsOrRethrow, isError, refuse } from '../findings/finding.js'
import { hasFixedLevel } from '../findings/raised.js'
import { say } from '../findings/text.js'
import { buildJob } from '../jobs/build.js'
import { measureFootprints } from '../jobs/footprint.js'
import type { Job } from '../jobs/job.js'
import { checkMaxJobs } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import { SCENARIO_TYPES } from '../keys/rows.js'
import { MAX_JOBS } from '../limits.js'
import { findLocations } from '../project/locations.js'
import { type Modifiers, NO_MODIFIERS } from '../project/modifiers.js'
import type { Settings } from '../project/settings.js'
import { requireSource } from '../project/source.js'
import type { Comparison, Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { type Change, readChange } from './change.js'
import { planGenerated } from './generated-plan.js'
import { adoptJobs } from './jobs-from/adopt.js'
import { compareWithTeamJobs, type GeneratorDifferences } from './jobs-from/differences.js'
import type { JobsFile } from './jobs-from/jobs-file.js'
import { NO_PLAN, type Plan, planChange } from './plan.js'
import type { Selector } from './selection.js'

/**
 * What a run is about: two revisions to compare, or one revision with a generator command line.
 * With one revision and no command line, only `jobs-from` can give jobs.
 */
export type Subject = { comparison: Comparison } | { revision: Revision; generate?: string }

export interface PlanRequest {
  subject: Subject
  settings: Settings
  /** What selects a key. */
  select: readonly Selector[]
  modifiers: Modifiers
  /** The file that `jobs-from` names. */
  jobsFile?: JobsFile
}

/** The result of the first stage. */
export interface ChangeResult {
  /** Absent if the subject compares nothing, or if there are `errors`. */
  change?: Change
  /** Why we could not read the change. Only `jobs-from` goes on after that, since its jobs do not come from us. */
  errors?: Finding[]
}

/** The result of the second stage: the jobs, and what they were made from. */
export interface PlannedJobs {
  jobs: Job[]
  plan: Plan
  catalogue: Catalogue
  change?: Change
  findings: Finding[]
  /** Whether our own plan has no errors, counting those that `jobs-from` lowers to warnings. */
  isPlanValid: boolean
  /** With `jobs-from`: where the team's generator disagrees with us. */
  differences?: GeneratorDifferences
}

/** The first stage: reads what differs between the two revisions, if there are two. */
export async function readSubject({ subject, settings, jobsFile }: PlanRequest): Promise<ChangeResult> {
  if (!('comparison' in subject)) return {}
  try {
    // A mistyped path in the settings must not look like "no new entry" or "no runners".
    for (const file of [settings.changelogFile, settings.runnersFile]) {
      if (file) await requireSource(subject.comparison.head, file)
    }
    return { change: await readChange(subject.comparison, settings, { isLenient: jobsFile !== undefined }) }
  } catch (thrown) {
    if (!jobsFile) throw thrown
    return { errors: findingsOrRethrow(thrown) }
  }
}

const headOf = (subject: Subject): Revision => ('revision' in subject ? subject.revision : subject.comparison.head)

const EVERY_KEY = `full-sweep --no-evals --scenario-type ${SCENARIO_TYPES.join(' ')}`

async function makePlan(
  { subject, settings, select, modifiers }: PlanRequest,
  change: Change | undefined,
): Promise<Pick<PlannedJobs, 'plan' | 'catalogue'>> {
  if (change) return { plan: planChange(change, select, modifiers), catalogue: change.catalogue }
  if ('revision' in subject && subject.generate) {
    return planGenerated(subject.revision, settings, subject.generate, modifiers)
  }
  // Nothing selects keys here. Plan them all, so that the jobs of `jobs-from` can be matched to their keys.
  return planGenerated(headOf(subject), settings, EVERY_KEY, NO_MODIFIERS)
}

async function buildOurJobs(request: PlanRequest, change: Change | undefined): Promise<PlannedJobs> {
  const { plan, catalogue } = await makePlan(request, change)
  const recipes = plan.drafts.map(({ recipe }) => recipe)
  const footprints = await measureFootprints(recipes, catalogue)
  const jobs = plan.drafts.map((draft) => buildJob(draft, footprints.of(draft.recipe)))
  const findings = applyLevels([...plan.findings, ...footprints.findings], catalogue.settings.rules)
  return { jobs, plan, catalogue, change, findings, isPlanValid: !findings.some(isError) }
}

/** For `jobs-from`, which goes on with an empty plan of ours where we cannot make one. */
async function buildOurJobsIfPossible(request: PlanRequest, { change, errors }: ChangeResult): Promise<PlannedJobs> {
  let findings = errors
  try {
    if (!findings) return await buildOurJobs(request, change)
  } catch (thrown) {
    findings = findingsOrRethrow(thrown)
  }
  const { subject, settings } = request
  const revision = headOf(subject)
  const catalogue = await Catalogue.open(revision, { ...findLocations(revision, settings), masters: [] }, settings)
  return { jobs: [], plan: NO_PLAN, catalogue, findings, isPlanValid: false }
}

/**
 * The team's generator accepted the files, so what we cannot read in them must not stop its jobs.
 * A rule whose level the team can set keeps that level, and so does a wrong input.
 */
function lowerToWarning(finding: Finding): Finding {
  if (!isError(finding) || !hasFixedLevel(finding.rule) || finding.rule === 'invalid-input') return finding
  return { ...finding, level: 'warning', fix: finding.fixWithJobsFrom ?? finding.fix }
}

function replaceWithTheirJobs(ours: PlannedJobs, jobsFile: JobsFile, subject: Subject): PlannedJobs {
  const jobs = adoptJobs(jobsFile, ours.jobs)
  const keys = new Set(jobs.map(({ key }) => key).filter(Boolean))
  const findings = ours.findings.map(lowerToWarning)
  if ('revision' in subject && !subject.generate) {
    // We planned every key only to name their jobs, so there is no plan of ours to compare with.
    const recipes = distinct(jobs.flatMap(({ draft }) => draft?.recipe ?? []))
    return { ...ours, jobs, findings, plan: { ...NO_PLAN, keys: [...keys], recipes } }
  }
  const selections = ours.plan.selections.filter(
    (selection) => selection.entry || selection.keys.some((key) => keys.has(key)),
  )
  // Our plan lacks the jobs of entries that we do not read, so a difference would say nothing about their generator.
  const isComparable = !ours.change?.entryFiles.length
  const differences = isComparable ? compareWithTeamJobs(ours.jobs, jobs, jobsFile.isFlat) : undefined
  return { ...ours, jobs, findings, plan: { ...ours.plan, keys: [...keys], selections }, differences }
}

async function takeTheirJobs(request: PlanRequest, read: ChangeResult, jobsFile: JobsFile): Promise<PlannedJobs> {
  if (jobsFile.jobs.length > MAX_JOBS) {
    const message = say`The file has ${jobsFile.jobs.length} jobs, past the limit of ${MAX_JOBS}.`
    refuse('limit', { file: jobsFile.file, line: 1 }, message, 'Select fewer keys or points.')
  }
  const compareWith = async (modifiers: Modifiers): Promise<PlannedJobs> =>
    replaceWithTheirJobs(await buildOurJobsIfPossible({ ...request, modifiers }, read), jobsFile, request.subject)

  const withModifiers = await compareWith(request.modifiers)
  if (!withModifiers.differences || !Object.values(request.modifiers).some(Boolean)) return withModifiers
  // The workflow may not pass labels such as `all-evals` on to its generator. That is no disagreement.
  const withoutModifiers = await compareWith(NO_MODIFIERS)
  return withoutModifiers.differences ? withModifiers : withoutModifiers
}

/** The second stage: builds the jobs that the change selects, or takes those of `jobs-from`. */
export async function selectJobs(request: PlanRequest, read: ChangeResult): Promise<PlannedJobs> {
  const { jobsFile, settings } = request
  const planned = jobsFile ? await takeTheirJobs(request, read, jobsFile) : await buildOurJobs(request, read.change)
  return { ...planned, findings: [...planned.findings, ...checkMaxJobs(planned.jobs, settings)] }
}

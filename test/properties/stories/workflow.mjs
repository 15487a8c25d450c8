// A workflow that plans, runs its jobs, gathers and checks. Each step makes the calls that the action makes for it.
import { decideGate } from '../../../src/event/gate.ts'
import { isError, Refusal } from '../../../src/findings/finding.ts'
import { listJobsToRun } from '../../../src/matrix/listing.ts'
import { pickJobsToGather, planCopies } from '../../../src/reuse/gather.ts'
import { gatheredListName, writeGatheredList } from '../../../src/reuse/gathered-list.ts'
import { readRunRecord } from '../../../src/reuse/history.ts'
import { countUnpassedJobs, describeRunsOfHead, describeThisRun } from '../../../src/reuse/status.ts'
import { listAllowedModes } from '../../../src/reuse/target.ts'
import { compareSnapshots } from '../../../src/revisions/snapshot.ts'
import { loadSettings } from '../../../src/sweep/load-settings.ts'
import { sweep } from '../../../src/sweep/sweep.ts'

const labelsOf = ({ trigger }) => trigger.payload.pull_request?.labels.map(({ name }) => name) ?? []

export const pointOf = ({ key, fields }) => `${key} ${fields.conc}`

/** The planning call. For an event that starts no jobs it is the plan that `check` makes, as for a push. */
export async function plan(github, run) {
  const { repository, reader, now } = github
  const { trigger: event, refs } = run
  const open = async (sha) => repository.openRevision(await repository.requireCommit(sha))
  const comparison = compareSnapshots(await open(refs.baseSha), await open(refs.headSha))
  const settings = await loadSettings(comparison.head)
  const gate = decideGate({ event, labelNames: settings.labels, policyLabels: [], headMessage: '' })
  const modes =
    gate.state === 'open' ? listAllowedModes(event, String(run.attempt), settings.labels) : ['pull-request', 'command']
  const outcome = await sweep({
    subject: { comparison },
    refs,
    settings,
    gate,
    select: ['changelog'],
    modifiers: gate,
    queue: { eventName: event.name, labels: labelsOf(run) },
    checks: 'errors',
    reuse: { baseBranch: 'main', earlierRuns: { modes, event, thisRunId: run.id, now, github: reader, repository } },
  })
  return { ...outcome, settings, jobsToRun: gate.state === 'open' ? listJobsToRun(outcome.jobs) : [] }
}

function upload(github, run, fields) {
  run.artifacts.push({ ...fields, id: github.nextId(), createdAt: github.tick(), isExpired: false })
}

/**
 * Runs one job, in place of its earlier attempt. Each result carries the `truth` of how it was measured, which the
 * product never reads. `naming` says whether the names of jobs and artifacts hold the id.
 */
export function runJob(github, run, job, fate, naming) {
  const name = `benchmark / ${naming === 'no ids' ? job.name : job.title}`
  const listed = { name, labels: [job.runner], url: name, job }
  run.jobs = [...run.jobs.filter((other) => other.name !== name), listed]
  if (fate === 'is cancelled in the queue') {
    listed.conclusion = 'cancelled'
    return
  }

  const runner = `${job.runner}-node_${github.nextId() % 2}`
  const from = github.tick()
  const truth = { experiment: run.experiments.get(pointOf(job)), hasPassed: fate === 'passes', measuredAt: from }
  const stem = naming === 'ids everywhere' ? job.id : `${job.name.replaceAll(' ', '_')}_${runner}`
  upload(github, run, { name: `server_logs_${stem}` })
  if (fate === 'passes' || fate === 'fails after its upload') {
    for (const kind of ['bmk', 'raw']) upload(github, run, { name: `${kind}_${stem}`, truth: { ...truth, kind } })
  }
  const conclusions = { passes: 'success', 'uploads only its log': 'success', 'times out': 'cancelled' }
  Object.assign(listed, { conclusion: conclusions[fate] ?? 'failure', ran: { runner, from, to: github.tick() }, truth })
}

/** Makes at most `maxCopies` copies. Returns whether the step succeeded. */
export async function gather(github, run, maxCopies) {
  const { jobs, gate, settings } = run.plan
  const wanted = gate.state === 'open' ? pickJobsToGather(jobs, undefined) : []
  if (wanted.length === 0) return true
  const read = (other) => readRunRecord(github.reader, other, settings)
  const sources = await Promise.all(
    github.runs.filter(({ id }) => wanted.some(({ reusedFrom }) => reusedFrom === id)).map(read),
  )
  const name = gatheredListName()
  try {
    const sourcesById = new Map(sources.map((record) => [record.run.id, record]))
    const { list, copies } = planCopies(wanted, sourcesById, await read(run), name)
    const hasList = run.artifacts.some((artifact) => artifact.name === name)
    if (!hasList) upload(github, run, { name, text: writeGatheredList(list) })
    for (const { artifact } of copies.slice(0, maxCopies)) upload(github, run, { ...artifact, isCopy: true })
    return copies.length <= maxCopies
  } catch (thrown) {
    if (thrown instanceof Refusal) return false
    throw thrown
  }
}

/** Whether `command: check` passes. */
export async function check(github, run) {
  const { jobs, reuse, findings, gate, settings } = run.plan
  if (findings.some(isError)) return false
  const { reader, pull } = github
  const status =
    gate.state === 'open'
      ? describeThisRun(jobs, reuse, await readRunRecord(reader, run, settings))
      : await describeRunsOfHead(jobs, reuse, {
          github: reader,
          eventName: run.trigger.name,
          pull,
          labels: labelsOf(run),
          settings,
          thisRunId: run.id,
        })
  return countUnpassedJobs(status) === 0
}

// One pull request, from its first push to its merge. Each public method is a step that a story can take.
import { isError } from '../../../src/findings/finding.ts'
import { createGitHub } from './github.mjs'
import {
  expectEveryJobHasPassed,
  expectPlanHasEveryJob,
  expectReusedResultsOnce,
  expectSourceIsWhole,
} from './laws.mjs'
import { FIRST_MAIN, FIRST_PULL, listExperiments, NO_PULL, writeFiles } from './model.mjs'
import { check, gather, plan, pointOf, runJob } from './workflow.mjs'

const REPOSITORY = { full_name: 'example/bench', default_branch: 'main' }
const SWEEP_LABELS = ['sweep-enabled', 'full-sweep-enabled']

export class Story {
  #github = createGitHub()
  #main = FIRST_MAIN
  #pull = FIRST_PULL
  #labels = []
  #mainSha
  #headSha
  #branchPoint
  #openedAt
  /** The experiments that have ever passed. */
  #passed = new Set()
  #naming
  #note

  /** `note` is told of each interesting state that the story reaches. */
  constructor(naming, note) {
    this.#naming = naming
    this.#note = note
    this.#openedAt = new Date(this.#github.now).toISOString()
    this.#mainSha = this.#github.commit(writeFiles(this.#main, NO_PULL))
    this.#branchPoint = { sha: this.#mainSha, main: this.#main }
    this.#headSha = this.#mainSha
  }

  push({ edit, course }) {
    this.#pull = { ...this.#pull, ...edit, versions: { ...this.#pull.versions, ...edit.versions } }
    const { sha, main } = this.#branchPoint
    this.#headSha = this.#github.commit(writeFiles(main, this.#pull), [this.#headSha], sha)
    return this.#onPullEvent({ action: 'synchronize' }, course)
  }

  rebase({ course }) {
    this.#branchPoint = { sha: this.#mainSha, main: this.#main }
    this.#headSha = this.#mainSha
    return this.push({ edit: {}, course })
  }

  editMain({ path }) {
    const { versions } = this.#main
    this.#moveMain({ versions: { ...versions, [path]: (versions[path] ?? 0) + 1 } })
  }

  voidOnMain({ key }) {
    this.#moveMain({ voids: [...this.#main.voids, key] })
  }

  /** Adds the label, or removes it. One sweep label replaces the other. */
  toggleLabel({ label, course }) {
    const isAdded = !this.#labels.includes(label)
    const replaced = SWEEP_LABELS.includes(label) ? SWEEP_LABELS : [label]
    for (const old of this.#labels.filter((name) => replaced.includes(name))) this.#setLabel(old, false)
    if (isAdded) this.#setLabel(label, true)
    return this.#onPullEvent({ action: isAdded ? 'labeled' : 'unlabeled', label: { name: label } }, course)
  }

  comment({ author, runsAgo }) {
    const body = runsAgo === undefined ? '/reuse-sweep-run' : `/use ${this.#findRun(runsAgo).id}`
    this.#github.comments.push({ id: this.#github.nextId(), author, body })
  }

  deleteComments() {
    this.#github.comments = []
  }

  wait({ hours }) {
    this.#github.now += hours * 3_600_000
  }

  /** All of a run's artifacts expire, or the results of the keys whose names start with `prefix`. */
  expire({ runsAgo, prefix, isStillListed }) {
    const run = this.#findRun(runsAgo)
    // Without ids, the run's collected results stand for its jobs, so single ones are not followed.
    const isAll = prefix === undefined || this.#naming === 'no ids'
    for (const artifact of run.artifacts)
      artifact.isExpired ||= isAll || !!artifact.truth?.experiment.startsWith(prefix)
    if (!isStillListed) run.artifacts = run.artifacts.filter(({ isExpired }) => !isExpired)
  }

  /** The plan stays, and so do the artifacts of the earlier attempt. A run that is still going goes on. */
  rerunFailedJobs({ runsAgo, course }) {
    const run = this.#findRun(runsAgo)
    const hasSucceeded = (job) => run.jobs.some((listed) => listed.job === job && listed.conclusion === 'success')
    if (run.plan.gate.state !== 'open') return
    if (run.isCompleted) run.attempt++
    run.queue = run.plan.jobsToRun.filter((job) => !hasSucceeded(job))
    return this.#runJobs(run, course)
  }

  /** The run keeps its event and its commits. GitHub hides the artifacts of the earlier attempt. */
  rerunAllJobs({ runsAgo, course }) {
    const run = this.#findRun(runsAgo)
    Object.assign(run, { attempt: run.attempt + 1, jobs: [], artifacts: [] })
    return this.#startAttempt(run, course)
  }

  merge({ course }) {
    const sha = this.#github.commit(writeFiles(this.#main, this.#pull), [this.#mainSha])
    const trigger = { name: 'push', sha, payload: { repository: REPOSITORY, ref: 'refs/heads/main', after: sha } }
    return this.#startRun(trigger, { branch: 'main', headSha: sha }, [], course)
  }

  #findRun(runsAgo) {
    const { runs } = this.#github
    return runs.at(-1 - (runsAgo % runs.length))
  }

  #moveMain(edit) {
    this.#main = { ...this.#main, ...edit }
    this.#mainSha = this.#github.commit(writeFiles(this.#main, NO_PULL), [this.#mainSha])
  }

  #setLabel(label, isAdded) {
    this.#labels = isAdded ? [...this.#labels, label] : this.#labels.filter((name) => name !== label)
    this.#github.labelEvents.push({ label, isAdded, createdAt: this.#github.tick() })
  }

  #onPullEvent(payload, course) {
    const github = this.#github
    github.pull = {
      number: 7,
      state: 'open',
      created_at: this.#openedAt,
      labels: this.#labels.map((name) => ({ name })),
      base: { ref: 'main', sha: this.#mainSha, repo: REPOSITORY },
      head: { ref: 'topic', sha: this.#headSha, repo: REPOSITORY },
    }
    const sha = github.commit(writeFiles(this.#main, this.#pull), [this.#mainSha, this.#headSha])
    const trigger = {
      name: 'pull_request',
      sha,
      payload: { ...payload, repository: REPOSITORY, pull_request: github.pull },
    }
    return this.#startRun(trigger, { branch: 'topic', headSha: this.#headSha }, this.#labels, course)
  }

  #startRun(trigger, fields, labels, course) {
    const run = {
      ...fields,
      id: this.#github.nextId(),
      attempt: 1,
      event: trigger.name,
      createdAt: this.#github.tick(),
      isFromFork: false,
      jobs: [],
      artifacts: [],
      trigger,
      refs: { baseSha: this.#mainSha, headSha: trigger.sha },
      experiments: listExperiments(this.#main, this.#pull, labels),
    }
    this.#github.runs.push(run)
    return this.#startAttempt(run, course)
  }

  async #startAttempt(run, course) {
    run.isCompleted = false
    run.hasCommand = this.#github.comments.some(({ author }) => author === 'maintainer')
    run.plan = await plan(this.#github, run)
    run.queue = [...run.plan.jobsToRun]
    this.#judgePlan(run)
    await this.#runJobs(run, course)
  }

  #judgePlan(run) {
    const { reuse, findings, jobsToRun, gate } = run.plan
    for (const { rule } of findings) this.#note(rule)
    if (findings.some(isError)) return
    expectPlanHasEveryJob(run)
    if (gate.state !== 'open') return
    if (reuse.runs.length > 0 && jobsToRun.length > 0) this.#note('some jobs are reused')

    const source = this.#github.runs.find(({ id }) => id === reuse.sourceRunId)
    if (!source || findings.some(({ rule }) => rule === 'stale-reuse')) return
    expectSourceIsWhole(run, source, this.#github.now)
    this.#note(reuse.vouch ? 'a vouched run is the source' : 'a whole run is the source')
    if (reuse.vouch && this.#naming === 'no ids') this.#note('a run without ids is the source')
    if (source.artifacts.some(({ isCopy }) => isCopy)) this.#note('a gathered run is the source')
    if (run.event === 'push') this.#note('the merge runs nothing')
  }

  /** `course` says how each job ends, whether the run stops after its first job, and how far gather gets. */
  async #runJobs(run, { fates, afterFirstJob, gatherCalls }) {
    const github = this.#github
    // GitHub lists the jobs that wait for a canary only once it has passed.
    for (const [index, job] of run.queue.splice(0, afterFirstJob === 'goes on' ? Infinity : 1).entries()) {
      // Without ids, a lost result shows only beside other jobs that have theirs.
      const fate = this.#naming === 'no ids' && fates[index] === 'uploads only its log' ? 'fails' : fates[index]
      runJob(github, run, job, fate, this.#naming)
      if (fate === 'passes') this.#passed.add(run.experiments.get(pointOf(job)))
    }
    if (afterFirstJob === 'is cancelled') run.queue = []
    run.isCompleted = run.queue.length === 0
    if (!run.isCompleted) return

    for (const maxCopies of afterFirstJob === 'is cancelled' ? [] : gatherCalls) await this.#gather(run, maxCopies)
    await this.#check(run)
  }

  async #gather(run, maxCopies) {
    const countCopies = () => run.artifacts.filter(({ isCopy }) => isCopy).length
    const copiesBefore = countCopies()
    const hasSucceeded = await gather(this.#github, run, maxCopies)
    if (countCopies() === copiesBefore) return
    if (!hasSucceeded) return this.#note('gather is cut short')
    if (run.hasCommand) return this.#note('a vouched run is gathered')
    expectReusedResultsOnce(run)
    this.#note(copiesBefore > 0 ? 'gather goes on where it stopped' : 'gather copies')
  }

  async #check(run) {
    const startsJobs = run.plan.gate.state === 'open'
    if (!(await check(this.#github, run))) return this.#note('check is red')
    // A name without an id says nothing of files or results. Then the check stands for no more than that the job succeeded.
    if (run.hasCommand || this.#naming === 'no ids') return
    expectEveryJobHasPassed(run, this.#passed)
    this.#note(startsJobs ? 'check is green' : 'check is green on an event that starts nothing')
  }
}

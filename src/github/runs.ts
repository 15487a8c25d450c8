// Reads a workflow's runs, their jobs and their artifacts through the API.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_FILE_BYTES } from '../limits.js'
import type { Artifact, Run, RunFilter, RunJob } from '../reuse/github.js'
import { once } from '../values.js'
import { type Api, ApiRefusal, type Purpose } from './api.js'

const PAGE_SIZE = 100
/** A page of 100 jobs can give steady 502s where this size works. */
const SMALL_PAGE_SIZE = 30
/** Finds `sweep.yml` in `owner/repo/.github/workflows/sweep.yml@ref`, and in a run's `path`. */
const WORKFLOW_FILE = /\.github\/workflows\/([^/]+?\.ya?ml)(?:@|$)/

const parseTime = (text: string | null | undefined): number => (text ? Date.parse(text) : Number.NaN)

const toRead = (what: string): Purpose => ({ to: `read ${what}`, needs: 'actions: read' })

interface ApiRun {
  id: number
  run_attempt?: number
  html_url: string
  head_sha: string
  head_branch: string | null
  created_at: string
  status: string | null
  event: string
  path: string
  repository: { id: number }
  /** Null if the fork has been deleted. */
  head_repository: { id: number } | null
}

function toRun(run: ApiRun): Run {
  return {
    id: run.id,
    attempt: run.run_attempt ?? 1,
    url: run.html_url,
    headSha: run.head_sha,
    branch: run.head_branch ?? '',
    event: run.event,
    createdAt: parseTime(run.created_at),
    isCompleted: run.status === 'completed',
    isFromFork: run.head_repository?.id === undefined || run.head_repository.id !== run.repository?.id,
  }
}

/** Refuses if the pages do not add up to the total: a list that changes while it is read can hide an item between two pages. */
async function readAllPages<T extends { id: number }>(
  what: string,
  readPage: (page: number) => Promise<{ items: T[]; total: number }>,
): Promise<T[]> {
  const found = new Map<number, T>()
  for (let page = 1; ; page++) {
    const { items, total } = await readPage(page)
    const sizeBefore = found.size
    for (const item of items) found.set(item.id, item)
    if (found.size >= total) return [...found.values()]
    if (found.size === sizeBefore) refuse('unreadable', {}, `GitHub listed only some of ${what}.`, 'Run the job again.')
  }
}

export class RunsApi {
  private jobsPerPage = PAGE_SIZE

  /** `workflowRef` is `GITHUB_WORKFLOW_REF`. */
  constructor(
    private readonly api: Api,
    private readonly thisRunId: number,
    private readonly workflowRef = '',
  ) {}

  private fetchRun(id: number): Promise<ApiRun | undefined> {
    return this.api.find(toRead(`run ${id}`), ({ actions }, repo) => actions.getWorkflowRun({ ...repo, run_id: id }))
  }

  private readonly findWorkflowFile = once(async (): Promise<string> => {
    const match =
      WORKFLOW_FILE.exec(this.workflowRef) ?? WORKFLOW_FILE.exec((await this.fetchRun(this.thisRunId))?.path ?? '')
    const fix = say`Give the job the permission ${'actions: read'}.`
    return match?.[1] ?? refuse('unreadable', {}, "This run's workflow was not found.", fix)
  })

  async listRuns({ branch, headSha, event, since, anyWorkflow }: RunFilter): Promise<Run[]> {
    const what = `this ${anyWorkflow ? 'repository' : 'workflow'}'s earlier runs`
    const workflow = anyWorkflow ? undefined : await this.findWorkflowFile()
    const created = since ? `>=${new Date(since).toISOString().slice(0, 10)}` : undefined
    const query = { event, branch, head_sha: headSha, created, per_page: PAGE_SIZE }
    const runs = await readAllPages(what, async (page) => {
      const found = await this.api.call(toRead(what), ({ actions }, repo) =>
        workflow
          ? actions.listWorkflowRuns({ ...repo, ...query, workflow_id: workflow, page })
          : actions.listWorkflowRunsForRepo({ ...repo, ...query, page }),
      )
      return { items: found.workflow_runs, total: found.total_count }
    })
    return runs.filter(({ path }) => !workflow || WORKFLOW_FILE.exec(path)?.[1] === workflow).map(toRun)
  }

  async findRun(id: number): Promise<Run | undefined> {
    const run = await this.fetchRun(id)
    return run && toRun(run)
  }

  private fetchJobs(runId: number) {
    const what = `the jobs of run ${runId}`
    const query = { run_id: runId, filter: 'latest', per_page: this.jobsPerPage } as const
    return readAllPages(what, async (page) => {
      const found = await this.api.call(toRead(what), ({ actions }, repo) =>
        actions.listJobsForWorkflowRun({ ...repo, ...query, page }),
      )
      return { items: found.jobs, total: found.total_count }
    })
  }

  async listJobs(runId: number): Promise<RunJob[]> {
    const jobs = await this.fetchJobs(runId).catch((thrown) => {
      const isServerFailure = thrown instanceof ApiRefusal && thrown.mayHaveTakenEffect
      if (!isServerFailure || this.jobsPerPage === SMALL_PAGE_SIZE) throw thrown
      this.jobsPerPage = SMALL_PAGE_SIZE
      return this.fetchJobs(runId)
    })
    return jobs.map(({ name, html_url, conclusion, labels, runner_name: runner, started_at, completed_at }) => ({
      name,
      url: html_url ?? '',
      conclusion: conclusion ?? undefined,
      labels: labels ?? [],
      ran: runner ? { runner, from: parseTime(started_at), to: parseTime(completed_at) || undefined } : undefined,
    }))
  }

  async listArtifacts(runId: number): Promise<Artifact[]> {
    const what = `the artifacts of run ${runId}`
    const artifacts = await readAllPages(what, async (page) => {
      const found = await this.api.call(toRead(what), ({ actions }, repo) =>
        actions.listWorkflowRunArtifacts({ ...repo, run_id: runId, per_page: PAGE_SIZE, page }),
      )
      return { items: found.artifacts, total: found.total_count }
    })
    return artifacts.map(({ id, name, created_at, expired }) => ({
      id,
      name,
      createdAt: parseTime(created_at),
      isExpired: expired,
    }))
  }

  /** Unzips in memory, so that a plan need not load the artifact library, which is large. */
  async readArtifactText({ id, name }: Artifact): Promise<string> {
    const zip = await this.api.call(toRead(say`the artifact ${name}`), ({ actions }, repo) =>
      actions.downloadArtifact({ ...repo, artifact_id: id, archive_format: 'zip' }),
    )
    const { unzipSync } = await import('fflate')
    const files = unzipSync(new Uint8Array(zip as ArrayBuffer), {
      filter: ({ originalSize }) => originalSize <= MAX_FILE_BYTES,
    })
    return new TextDecoder().decode(Object.values(files)[0])
  }
}

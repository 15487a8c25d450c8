// A workflow's runs, their jobs and their artifacts, through the API.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Run, Runs } from '../reuse/runs.js'
import { once } from '../values.js'
import { type Api, ApiRefusal, type Purpose } from './api.js'

const PAGE = 100
/** A page of 100 jobs can give steady 502s where this size works. */
const SMALL_PAGE = 30

const timeOf = (text: string | null | undefined): number => (text ? Date.parse(text) : Number.NaN)

const purpose = (what: string): Purpose => ({ to: `read ${what}`, needs: 'actions: read' })

interface ApiRun {
  id: number
  run_attempt?: number
  html_url: string
  head_sha: string
  head_branch: string | null
  created_at: string
  status: string | null
  conclusion: string | null
  event: string
  path: string
  repository: { id: number }
  head_repository: { id: number } | null
}

/** The file's name, from `owner/repo/.github/workflows/x.yml@ref` or a run's `path`. */
const workflowIn = (text: string): string | undefined => /\.github\/workflows\/([^/]+?\.ya?ml)(?:@|$)/.exec(text)?.[1]

/** A list that changes while it is read may hide an item between two pages. */
async function allPages<T extends { id: number }>(
  what: string,
  read: (page: number) => Promise<[items: T[], total: number]>,
): Promise<T[]> {
  const found = new Map<number, T>()
  for (let page = 1; ; page++) {
    const [items, total] = await read(page)
    const before = found.size
    for (const item of items) found.set(item.id, item)
    if (found.size >= total) return [...found.values()]
    if (found.size === before) refuse('unreadable', {}, `GitHub listed only some of ${what}.`, 'Run the job again.')
  }
}

export function apiRuns(api: Api, thisRun: number, workflowRef = ''): Runs {
  const get = (id: number) =>
    api.find(purpose(`run ${id}`), ({ actions }, repo) => actions.getWorkflowRun({ ...repo, run_id: id }))

  const workflow = once(async (): Promise<string> => {
    const name = workflowIn(workflowRef) ?? workflowIn((await get(thisRun))?.path ?? '')
    return (
      name ??
      refuse(
        'unreadable',
        {},
        "This run's workflow was not found.",
        say`Give the job the permission ${'actions: read'}.`,
      )
    )
  })

  const runOf = (run: ApiRun, file: string): Run => ({
    id: run.id,
    attempt: run.run_attempt ?? 1,
    url: run.html_url,
    headSha: run.head_sha,
    branch: run.head_branch ?? '',
    createdAt: timeOf(run.created_at),
    conclusion: (run.status === 'completed' && run.conclusion) || undefined,
    isOurs:
      run.event === 'pull_request' &&
      workflowIn(run.path) === file &&
      run.head_repository?.id !== undefined &&
      run.head_repository.id === run.repository?.id,
  })

  function jobPages(run_id: number, per_page: number) {
    const what = `the jobs of run ${run_id}`
    return allPages(what, async (page) => {
      const { jobs, total_count } = await api.call(purpose(what), ({ actions }, repo) =>
        actions.listJobsForWorkflowRun({ ...repo, run_id, filter: 'latest', per_page, page }),
      )
      return [jobs, total_count]
    })
  }
  let jobsPerPage = PAGE

  return {
    async list(branch, since) {
      const [what, workflow_id] = ["this workflow's earlier runs", await workflow()]
      const created = since === undefined ? undefined : `>=${new Date(since).toISOString().slice(0, 10)}`
      const runs = await allPages(what, async (page) => {
        const { workflow_runs, total_count } = await api.call(purpose(what), ({ actions }, repo) =>
          actions.listWorkflowRuns({
            ...repo,
            workflow_id,
            event: 'pull_request',
            branch,
            created,
            per_page: PAGE,
            page,
          }),
        )
        return [workflow_runs, total_count]
      })
      return runs.map((run) => runOf(run, workflow_id))
    },

    async find(id) {
      const run = await get(id)
      return run && runOf(run, await workflow())
    },

    async jobs(runId) {
      const jobs = await jobPages(runId, jobsPerPage).catch((thrown) => {
        if (!(thrown instanceof ApiRefusal && thrown.isInDoubt) || jobsPerPage === SMALL_PAGE) throw thrown
        jobsPerPage = SMALL_PAGE
        return jobPages(runId, SMALL_PAGE)
      })
      return jobs.map(({ name, html_url, conclusion, labels, runner_name: runner, started_at, completed_at }) => ({
        name,
        url: html_url ?? '',
        conclusion: conclusion ?? undefined,
        labels: labels ?? [],
        ran: runner ? { runner, from: timeOf(started_at), to: timeOf(completed_at) || undefined } : undefined,
      }))
    },

    async artifacts(run_id) {
      const what = `the artifacts of run ${run_id}`
      const artifacts = await allPages(what, async (page) => {
        const found = await api.call(purpose(what), ({ actions }, repo) =>
          actions.listWorkflowRunArtifacts({ ...repo, run_id, per_page: PAGE, page }),
        )
        return [found.artifacts, found.total_count]
      })
      return artifacts.map(({ id, name, created_at, expired }) => ({
        id,
        name,
        createdAt: timeOf(created_at),
        isExpired: expired,
      }))
    },
  }
}

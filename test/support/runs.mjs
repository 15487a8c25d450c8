// The stand-in's workflow runs, with their jobs and artifacts.
export const WORKFLOW = '.github/workflows/sweep.yml'

const HOUR = 3_600_000
const iso = (time) => new Date(time).toISOString().replace(/\.\d+/, '')

let lastId = 5000

/** A job that had a runner for an hour, with one artifact that holds its id. `fields` are as the API has them. */
export function ranJob({ id, title, name }, fields = {}) {
  const from = Date.now() - 2 * HOUR
  const times = { started_at: iso(from), completed_at: iso(from + HOUR) }
  const artifacts = id ? [{ name: `bmk_${id}`, created_at: iso(from + HOUR / 2) }] : []
  return { name: title ?? name, conclusion: 'success', runner_name: 'h200-east_0', ...times, artifacts, ...fields }
}

/** A run of pull request 7's branch, newer than those before it. A job's `run_attempt` is 1 unless it says otherwise. */
export function addRun(github, { jobs = [], artifacts = [], ...fields }) {
  const id = fields.id ?? 900 + github.runs.length
  const url = `https://github.com/example/bench/actions/runs/${id}`
  const run = {
    id,
    html_url: url,
    path: WORKFLOW,
    event: 'pull_request',
    head_branch: 'topic',
    run_attempt: 1,
    status: 'completed',
    conclusion: 'success',
    created_at: iso(Date.now() - 3 * HOUR + github.runs.length * 1000),
    repository: { id: 1 },
    head_repository: { id: 1 },
    ...fields,
  }
  const record = {
    run,
    jobs: jobs.map(({ artifacts: _, ...job }) => ({
      id: ++lastId,
      html_url: `${url}/job/${lastId}`,
      run_attempt: 1,
      labels: [],
      status: 'completed',
      ...job,
    })),
    artifacts: [...jobs.flatMap((job) => job.artifacts ?? []), ...artifacts].map((artifact) => ({
      id: ++lastId,
      expired: false,
      created_at: run.created_at,
      ...artifact,
    })),
  }
  github.runs.push(record)
  return record
}

export function pageOf(items, query) {
  const size = Math.min(100, Number(query.per_page ?? 30))
  const page = Number(query.page ?? 1)
  return items.slice((page - 1) * size, page * size)
}

export function runRoutes(github) {
  const list = (name, items, query) => ({
    status: 200,
    body: { total_count: items.length, [name]: pageOf(items, query) },
  })
  const ofRun =
    (answer) =>
    ([id], { query }) => {
      const record = github.runs.find(({ run }) => run.id === Number(id))
      return record && answer(record, query)
    }
  // GitHub promises no order, so the oldest comes first.
  const listRuns = ([file], { query }) => {
    const isAsked = ({ path, event, head_branch: branch, head_sha: sha }) =>
      (!file || path.endsWith(`/${file}`)) &&
      (query.head_sha ?? sha) === sha &&
      (query.event ?? event) === event &&
      (query.branch ?? branch) === branch
    return list('workflow_runs', github.runs.map(({ run }) => run).filter(isAsked), query)
  }
  return {
    'GET /actions/runs': listRuns,
    'GET /actions/workflows/{workflow_id}/runs': listRuns,
    'GET /actions/runs/{run_id}': ofRun(({ run }) => ({ status: 200, body: run })),
    'GET /actions/runs/{run_id}/jobs': ofRun(({ run, jobs }, query) =>
      list(
        'jobs',
        jobs.filter((job) => query.filter === 'all' || job.run_attempt === run.run_attempt),
        query,
      ),
    ),
    'GET /actions/artifacts/{artifact_id}/{archive_format}': ([id]) => {
      const exists = github.runs.some(({ artifacts }) => artifacts.some((artifact) => artifact.id === Number(id)))
      return exists ? { status: 302, headers: { location: github.storage.urlOf(id) } } : undefined
    },
    'GET /actions/runs/{run_id}/artifacts': ofRun(({ artifacts }, query) => list('artifacts', artifacts, query)),
  }
}

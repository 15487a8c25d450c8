// Runs the committed action on a pull request to an invented repository, against a stand-in API on loopback.
// The jobs' outcomes and results are invented too.
import * as recipeLayout from '../test/support/recipe-layout.mjs'
import { Repository } from '../test/support/repository.mjs'
import { evalRow, jobRow, pools, publishedEvalRow, publishedRow } from '../test/support/results.mjs'
import { addRun, ranJob } from '../test/support/runs.mjs'
import { pullRequest, pushTo } from '../test/support/scenarios.mjs'

const section = (title, text) => console.log(`\n=== ${title} ===\n\n${text}`)

/** Concurrency, throughput and interactivity, for each `tp`. */
const CURVE = {
  8: [
    [8, 420, 92],
    [16, 700, 74],
    [32, 1050, 54],
    [64, 1400, 35],
  ],
  4: [
    [4, 400, 84],
    [8, 690, 71],
  ],
}
const rowsOf = (write) =>
  Object.entries(CURVE).flatMap(([tp, points]) => points.map((point) => write(Number(tp), ...point)))

const results = rowsOf((tp, conc, throughput, speed) =>
  jobRow(conc, throughput * (1.08 + conc / 500), speed * 1.06, { tp }),
)
const published = rowsOf((tp, ...point) => publishedRow(...point, { ...pools(tp), image: 'example/vllm:v1.0' }))
const { dir: workspace } = new Repository().write({
  'results.json': JSON.stringify([...results, evalRow(0.951)]),
  'published.json': JSON.stringify([...published, publishedEvalRow(0.948)]),
})
const pull = await pullRequest(recipeLayout.SHOWCASE, { files: recipeLayout.SAMPLE, action: 'opened' })
const { repository, commits, github } = pull

async function sweep(id, conclusionOf) {
  const step = { workspace, env: { GITHUB_RUN_ID: String(id) } }
  const plan = await pull.run({ reuse: 'pull-request' }, step)
  section("The step's log", plan.stdout.trim())
  section(
    'The jobs',
    plan.jobs.map((job) => `${job.kind.padEnd(17)} ${job.runner}  ${job.gpus} GPUs  ${job.name}`).join('\n'),
  )
  section('The plan comment', pull.bodies('plan')[0])
  const jobs = plan.jobs.map((job, index) => ranJob(job, { conclusion: conclusionOf(index) }))
  addRun(github, { id, head_sha: commits.head, jobs })
  process.exitCode ||= plan.code
  return { step, ticket: plan.outputs.ticket }
}

section('The pull request', repository.git('diff', '-U1', commits.base, commits.head))
await sweep(101, (index) => (index === 3 ? 'failure' : 'success'))
section('The contribution comment', pull.bodies('contribution')[0])

section(
  'A second push',
  'One job of run 101 has failed. This push only corrects the link, so the other jobs are reused.',
)
Object.assign(pull.event, { action: 'synchronize', before: commits.head })
pushTo(pull, { [recipeLayout.CHANGELOG]: (text) => text.replace('XXX', pull.event.pull_request.html_url) })
const { step, ticket } = await sweep(102, () => 'success')

const links = await pull.run(
  { command: 'visualizer', ticket, results: 'results.json', baseline: 'published.json' },
  step,
)
section('The visualizer comment', pull.bodies('visualizer')[0])
github.close()
process.exitCode ||= links.code

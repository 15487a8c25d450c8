// The two snippets of docs/migration.md, with stand-ins for the jobs that they need.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import { Repository } from '../support/repository.mjs'
import { PROJECT } from '../support/runner.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { AGENTIC, addEntry, CHANGELOG, MULTI_AGENTIC, OTHER } from '../support/sample.mjs'
import { pullRequest, squash } from '../support/scenarios.mjs'
import { act, run } from './act.mjs'

const page = readFileSync(join(PROJECT, 'docs/migration.md'), 'utf8')
const [planning, ingests] = Array.from(page.matchAll(/^```yaml\n(.*?)^```/gms), ([, text]) => parse(text))

const WORK = { 'runs-on': 'ubuntu-latest', steps: [{ run: 'echo done' }] }
const OUTPUTS = 'needs.check-changelog.outputs'
const runsIf = (condition) => ({ needs: 'check-changelog', if: condition, ...WORK })
const runsFor = (list) => runsIf(`fromJSON(${OUTPUTS}.search-space-config).${list}[0]`)

const jobs = {
  ...planning,
  'sweep-agentic': runsFor('single_node.agentic'),
  'sweep-multi-node-agentic': runsFor('multi_node.agentic'),
  'collect-results': runsIf(`${OUTPUTS}.has-jobs == 'true'`),
  'collect-evals': runsFor('evals'),
  'calc-success-rate': runsIf(`${OUTPUTS}.has-jobs == 'true'`),
  'upload-changelog-metadata': runsIf(`${OUTPUTS}.has-jobs == 'true' || ${OUTPUTS}.reuse-enabled == 'true'`),
  ...Object.fromEntries(Object.entries(ingests).map(([name, job]) => [name, { ...job, ...WORK }])),
}
const PATH = '.github/workflows/sweep.yml'
const workspace = Repository.create({ [PATH]: stringify({ on: 'push', jobs }) }).dir

/** The ingest jobs that start after the merge, and whether any job of the plan was left to run. */
async function afterMerge(edits, { isVouched = false } = {}) {
  const pull = await pullRequest(edits)
  const { github, commits } = pull
  if (isVouched) {
    const planned = (await pull.run({ comments: 'none' })).jobs
    const ran = planned.map(({ name }) => ranJob({ name }))
    addRun(github, { head_sha: commits.head, jobs: ran, artifacts: [{ name: 'results_bmk' }] })
    github.permissions.maintainer = 'write'
    github.addComment('/reuse-sweep-run', { login: 'maintainer', type: 'User' })
  }
  const result = await act('sweep.yml', { ...squash(pull), workspace, github })
  assert.deepEqual([result.code, result.faults], [0, []], result.log)
  const started = result.jobs.map(({ id }) => id)
  return { ingests: started.filter((id) => id in ingests), hasJobs: started.includes('collect-results') }
}

const INGESTS = [
  [OTHER, 'trigger-ingest'],
  [AGENTIC, 'trigger-agentic-ingest'],
  [MULTI_AGENTIC, 'trigger-agentic-ingest'],
]

export const migrationChecks = {
  async 'the migration page passes actionlint'() {
    assert.deepEqual(await run('actionlint', [PATH], workspace), { code: 0, output: '' })
  },

  async 'the migration page starts the right ingest job, also for a reused run'() {
    for (const [key, ingest] of INGESTS)
      for (const isVouched of [false, true]) {
        const started = await afterMerge({ [CHANGELOG]: addEntry(key) }, { isVouched })
        assert.deepEqual({ key, ...started }, { key, ingests: [ingest], hasJobs: !isVouched })
      }
  },

  async 'the migration page ingests nothing after a merge with no jobs'() {
    assert.deepEqual(await afterMerge({ 'README.md': 'Words\n' }), { ingests: [], hasJobs: false })
  },
}

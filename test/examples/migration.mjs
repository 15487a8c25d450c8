// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are lines of workflows.
// Runs the snippets of docs/migration.md and examples/migration/. Stand-ins supply the parts that a team keeps.
import assert from 'node:assert/strict'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { Repository } from '../support/repository.mjs'
import { PROJECT, plainEvent } from '../support/runner.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { AGENTIC, addEntry, CHANGELOG, MULTI_AGENTIC, OTHER } from '../support/sample.mjs'
import { pullRequest, pushTo, squash } from '../support/scenarios.mjs'
import { act, run } from './act.mjs'

const page = readFileSync(join(PROJECT, 'docs/migration.md'), 'utf8')
const [NAMES, TEMPLATE, TRIGGERS] = Array.from(page.matchAll(/```yaml\n(.*?) *```/gs), ([, text]) => parse(text))

const readJobs = (name) => parse(readFileSync(join(PROJECT, 'examples/migration', name), 'utf8'))

/** A copy of a snippet with other words in it, as when the page says "with its own list". */
const reword = (snippet, from, to) => JSON.parse(JSON.stringify(snippet).replaceAll(from, to))

const WORK = { 'runs-on': 'ubuntu-latest', steps: [{ run: 'echo done' }] }
const CALL_TEMPLATE = { uses: './.github/workflows/template.yml' }
const UPLOAD_RESULT = {
  uses: 'actions/upload-artifact@v6',
  with: { name: 'bmk_${{ env.RESULT_FILENAME }}', path: 'result.json' },
}

function buildBesideWorkflows() {
  const { review, setup, check } = readJobs('beside.yml')
  const generate = {
    id: 'setup',
    run: `CONFIG_JSON=$(python3 generate.py)
echo "search-space-config=$CONFIG_JSON" >> "$GITHUB_OUTPUT"
${/`(printf .*?)`/.exec(page)[1]}`,
  }
  const jobs = {
    review,
    setup: { ...WORK, ...setup, if: "github.event.action != 'labeled'", steps: [generate, ...setup.steps] },
    sweep: {
      ...CALL_TEMPLATE,
      needs: 'setup',
      strategy: {
        matrix: {
          config:
            "${{ fromJSON(needs.setup.result == 'success' && needs.setup.outputs.search-space-config || '{}').single_node.agentic }}",
        },
      },
      with: { config: '${{ toJSON(matrix.config) }}' },
    },
    'collect-results': { ...WORK, needs: 'sweep' },
    'collect-evals': { ...WORK, needs: 'sweep' },
    check,
  }
  const benchmark = {
    ...WORK,
    name: NAMES.name,
    env: { RESULT_FILENAME: NAMES.RESULT_FILENAME_BASE.replace('…', 'heron') },
    steps: [{ run: 'echo {} > result.json' }, UPLOAD_RESULT],
  }
  return {
    'sweep.yml': { on: 'pull_request', jobs },
    'template.yml': { on: { workflow_call: { inputs: { config: { type: 'string' } } } }, jobs: { benchmark } },
  }
}

const LISTS = {
  'sweep-single-node-1k1k': "single_node['1k1k']",
  'sweep-single-node-8k1k': "single_node['8k1k']",
  'sweep-multi-node-1k1k': "multi_node['1k1k']",
  'sweep-multi-node-8k1k': "multi_node['8k1k']",
  'sweep-agentic': 'single_node.agentic',
  'sweep-multi-node-agentic': 'multi_node.agentic',
  'sweep-evals': 'evals',
  'sweep-agentic-evals': 'agentic_evals',
  'sweep-multi-node-evals': 'multinode_evals',
  'sweep-multi-node-agentic-evals': 'multinode_agentic_evals',
}
const INGEST_JOBS = ['trigger-ingest', 'trigger-agentic-ingest']

function buildTemplate() {
  const template = structuredClone(TEMPLATE)
  const { benchmark } = template.jobs
  const [exportVariables, launch] = benchmark.steps
  const script =
    'echo "launched:$RESULT_FILENAME for $DURATION" && echo {} > result.json && [ "$CONC" != "$FAIL_CONC" ]'
  template.on.workflow_call.inputs.ref = { type: 'string' }
  Object.assign(benchmark, WORK, { steps: [exportVariables, { ...launch, run: script }, UPLOAD_RESULT] })
  return template
}

function buildSweepWorkflow() {
  const jobs = readJobs('run-sweep.yml')
  const sweepJob = jobs['sweep-single-node-8k1k']
  Object.assign(jobs['canary-sweep'], CALL_TEMPLATE)
  jobs.setup.steps.unshift({ id: 'priority-criteria', run: 'echo "criteria=[]" >> "$GITHUB_OUTPUT"' })
  for (const [name, list] of Object.entries(LISTS)) {
    jobs[name] = { ...CALL_TEMPLATE, ...reword(sweepJob, "single_node['8k1k']", list) }
  }
  for (const name of ['collect-results', 'collect-evals', ...INGEST_JOBS]) Object.assign(jobs[name], WORK)
  jobs['calc-success-rate'] = { ...WORK, needs: 'collect-results' }
  jobs['upload-changelog-metadata'] = { ...WORK, needs: 'setup' }
  return { on: { push: null, ...TRIGGERS }, jobs }
}

function buildManualWorkflow() {
  const jobs = readJobs('e2e-tests.yml')
  Object.assign(jobs['test-sweep-evals'], CALL_TEMPLATE).with.duration = '60'
  const names = ['generate-cli-command', 'changelog-base-ref', 'ref', 'trim-conc', 'all-evals', 'evals-only']
  const inputs = Object.fromEntries(names.map((name) => [name, { type: 'string' }]))
  return { on: { workflow_dispatch: { inputs } }, jobs }
}

function install(workflows) {
  const files = Object.entries(workflows).map(([name, workflow]) => [
    `.github/workflows/${name}`,
    stringify(workflow, { aliasDuplicateObjects: false, lineWidth: 0 }),
  ])
  return Repository.create(Object.fromEntries(files)).dir
}

const BESIDE = install(buildBesideWorkflows())
const IN_PLACE = install({
  'sweep.yml': buildSweepWorkflow(),
  'manual.yml': buildManualWorkflow(),
  'template.yml': buildTemplate(),
})

/** Runs a workflow on the pull request's latest event, unless `options` give another. */
async function play(
  workspace,
  { repository, github, event, commits },
  { workflow = 'sweep.yml', env, ...options } = {},
) {
  const step = { eventName: 'pull_request', event, sha: commits.merge, ...options }
  const result = await act(workflow, { workspace, github, ...step, env: { ORIGIN: repository.dir, ...env } })
  return {
    ...result,
    started: result.jobs.map(({ id }) => id),
    launched: result.jobs.flatMap(({ printed }) => /^launched:(.*)$/m.exec(printed)?.[1] ?? []),
  }
}

function assertPassed({ code, faults, log }) {
  assert.deepEqual({ code, faults }, { code: 0, faults: [] }, log.slice(-3500))
}

/** The environment in which `python3` is a generator that prints `jobs`, and `pip` does nothing. */
function standInGenerator(jobs) {
  const { dir } = new Repository().write({
    'jobs.json': JSON.stringify(jobs),
    python3: '#!/bin/sh\ncat "$(dirname "$0")/jobs.json"\n',
    pip: '#!/bin/sh\n',
  })
  for (const program of ['python3', 'pip']) chmodSync(join(dir, program), 0o755)
  return { PATH: `${dir}:${process.env.PATH}` }
}

/** The ingest jobs that start after the merge, and whether any job of the plan was left to run. */
async function afterMerge(edits, { isVouched = false } = {}) {
  const pull = await pullRequest(edits)
  const { github, commits } = pull
  if (isVouched) {
    const planned = (await pull.run({ comments: 'none', reuse: 'merge' })).jobs
    addRun(github, { head_sha: commits.head, jobs: planned.map((job) => ranJob(job)) })
    github.permissions.maintainer = 'write'
    github.addComment('/reuse-sweep-run', { login: 'maintainer', type: 'User' })
  }
  const result = await play(IN_PLACE, pull, squash(pull))
  assertPassed(result)
  return { ingests: result.started.filter((id) => INGEST_JOBS.includes(id)), hasJobs: result.launched.length > 0 }
}

const INGESTS = [
  [OTHER, 'trigger-ingest'],
  [AGENTIC, 'trigger-agentic-ingest'],
  [MULTI_AGENTIC, 'trigger-agentic-ingest'],
]
const WREN = { [CHANGELOG]: addEntry(OTHER) }
const LABELS = ['full-sweep-enabled']

export const migrationChecks = {
  async 'the migration page passes actionlint'() {
    for (const workspace of [BESIDE, IN_PLACE]) {
      assert.deepEqual(await run('actionlint', [], workspace), { code: 0, output: '' })
    }
  },

  async "the migration page, beside a workflow, finds the team's jobs, also after an unrelated label"() {
    const edits = { [recipeLayout.CHANGELOG]: addEntry(recipeLayout.AGENTIC) }
    const pull = await pullRequest(edits, { files: recipeLayout.SAMPLE, labels: LABELS })
    const { agentic } = (await pull.run({ comments: 'none' })).json('search-space-config').single_node
    const env = standInGenerator({ single_node: { agentic } })
    assertPassed(await play(BESIDE, pull, { env }))
    assert.equal(pull.bodies('plan').length, 1)
    assert.match(pull.bodies('visualizer').join(), new RegExp(`Ready to merge.*${agentic.length} jobs`, 's'))

    const event = { ...pull.event, action: 'labeled', label: { name: 'docs' } }
    const labelled = await play(BESIDE, pull, { env, event, runId: 1001 })
    assertPassed(labelled)
    assert.deepEqual(labelled.started, ['review', 'check'])
  },

  async 'the migration page, in place, runs only the failed job again, and gathers the rest'() {
    const pull = await pullRequest(WREN, { labels: LABELS })
    const first = await play(IN_PLACE, pull, { env: { FAIL_CONC: 64 } })
    assert.equal(first.launched.length, 3, first.log.slice(-3500))

    pushTo(pull, { 'README.md': 'Words\n' })
    const second = await play(IN_PLACE, pull, { runId: 1001 })
    assertPassed(second)
    assert.equal(second.launched.length, 2)
    assert.equal(second.artifacts.filter(({ name }) => name.startsWith('bmk_')).length, 3)
    assert.ok(second.started.includes('collect-results'))
    assert.match(pull.bodies('visualizer').join(), /2 passed and 1 reused/)
  },

  async 'the migration page, in place, starts no classifier for a draft, whose check fails'() {
    const { code, started, faults } = await play(IN_PLACE, await pullRequest(WREN, { labels: LABELS, draft: true }))
    assert.deepEqual({ code, started }, { code: 1, started: ['check-changelog', 'check'] })
    assert.match(faults.join(), /3 jobs never started.*is a draft/)
  },

  async "the migration page, in place, runs a fork's test merge that a bot dispatches"() {
    const pull = await pullRequest(WREN, { fork: true })
    const inputs = { ref: pull.commits.merge, 'changelog-base-ref': 'main' }
    const event = plainEvent({ inputs, sender: { login: 'github-actions[bot]' } })
    const dispatch = { workflow: 'manual.yml', eventName: 'workflow_dispatch', event, sha: pull.commits.base }
    const result = await play(IN_PLACE, pull, dispatch)
    assertPassed(result)
    assert.match(result.launched.join('\n'), /^wren_.*_conc64_\w+ for 60$/)
  },

  async 'the migration page starts the right ingest job, also for a reused run'() {
    for (const [key, ingest] of INGESTS) {
      for (const isVouched of [false, true]) {
        const started = await afterMerge({ [CHANGELOG]: addEntry(key) }, { isVouched })
        assert.deepEqual({ key, ...started }, { key, ingests: [ingest], hasJobs: !isVouched })
      }
    }
  },

  async 'the migration page ingests nothing after a merge with no jobs'() {
    assert.deepEqual(await afterMerge({ 'README.md': 'Words\n' }), { ingests: [], hasJobs: false })
  },
}

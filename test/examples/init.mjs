// The workflows that `init` writes, under act. The stand-in API remembers each run and its artifacts.
import assert from 'node:assert/strict'
import { chmodSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parse, stringify } from 'yaml'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { Repository } from '../support/repository.mjs'
import { publishedEvalRow } from '../support/results.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, replace } from '../support/sample.mjs'
import { pullRequest, pushTo, squash } from '../support/scenarios.mjs'
import { act, run } from './act.mjs'

const LAUNCHER = {
  'runners/launch_h200-east.sh': readFileSync(new URL('stand-ins/launcher.sh', import.meta.url), 'utf8'),
}
/** `init` only looks whether these exist, and the `python3` below does their work. */
const SCRIPTS = { 'utils/process_result.py': '', 'utils/collect_eval_results.py': '' }
/** The recipe layout, with its launcher in the project's subfolder. */
const IN_SUBFOLDER = {
  ...recipeLayout.SAMPLE,
  'inferencex-e2e/runners/launch_h200-east.sh': LAUNCHER['runners/launch_h200-east.sh'],
}
const WORKFLOWS = ['.github/workflows/sweep.yml', '.github/workflows/benchmark.yml']

/** The programs that would reach the network or this machine's containers, and Python. */
const PROGRAMS = {
  curl: `until [ "$1" = --output ]; do shift; done
  case "$3" in
    */evaluations) echo '${JSON.stringify([publishedEvalRow(0.9)])}' > "$2" ;;
    *model=DeepSeek*) exit 22 ;;
    *) echo [] > "$2" ;;
  esac`,
  pip: '',
  docker: '',
  scancel: '',
  python3: `case "$1" in
    *process_result.py) echo "gpus:$PREFILL_GPUS+$DECODE_GPUS"; cp "$RESULT_FILENAME.json" "agg_$RESULT_FILENAME.json" ;;
    *collect_eval_results.py) [ -z "$FAIL_COLLECTOR" ] && find "$2" -name results_1.json -exec cat {} + | jq -s . > agg_eval_all.json ;;
  esac`,
}
const programs = new Repository()
for (const [name, code] of Object.entries(PROGRAMS)) {
  programs.write({ [name]: `#!/bin/sh\n${code}\n` })
  chmodSync(join(programs.dir, name), 0o755)
}

const WREN = { [CHANGELOG]: addEntry(OTHER) }
const CANARY_LABEL = { labels: ['full-sweep-enabled'] }

/** Long settings fill a shard with a few jobs, where it would take 257 plain ones. */
const TWO_SHARDS = {
  [CHANGELOG]: addEntry('heron-*'),
  [MASTER]: replace('1p2d.yaml:override_fast"', `$&, "PADDING=${'x'.repeat(50_000)}"`),
}

/** The folder of a new repository with these files, after `init`. */
export async function initialize(files) {
  const { dir } = Repository.create({ 'README.md': 'Words\n', ...files })
  const { code, stderr } = await runCli(dir, 'init', '--action', 'OWNER/sweep-matrix@v1')
  assert.equal(code, 0, stderr)
  return dir
}

/**
 * When a job of a called workflow fails, act ends the whole run, where GitHub goes on. So the run is then played again,
 * with each call replaced by a job that ends as the call did. All conditions, and all other jobs, stay as they are.
 */
async function actToTheEnd(options) {
  const first = await act('sweep.yml', options)
  const failedJob = first.jobs.find(({ id, conclusion }) => id === 'benchmark' && conclusion === 'failure')
  if (!failedJob) return first

  const workflow = parse(readFileSync(join(options.workspace, WORKFLOWS[0]), 'utf8'))
  for (const id of ['canaries', 'remaining']) {
    const { needs, if: condition } = workflow.jobs[id]
    const script = failedJob.name.startsWith(id) ? 'exit 1' : 'true'
    workflow.jobs[id] = { needs, if: condition, 'runs-on': 'ubuntu-latest', steps: [{ run: script }] }
  }
  const workspace = Repository.create({ [WORKFLOWS[0]]: stringify(workflow) }).dir
  const rest = await act('sweep.yml', { ...options, workspace })
  return { ...rest, jobs: [...first.jobs, ...rest.jobs], log: `${first.log}\n${rest.log}` }
}

/** A pull request in a repository that has `base`. Each call of `play` is one more run of its workflow. */
async function openPull(edits, { base = { ...LAUNCHER, ...SCRIPTS }, ...options } = {}) {
  const workspace = await initialize(base)
  const pull = await pullRequest(edits, { base, ...options })
  const { github, commits, repository } = pull
  const plan = await pull.run({ reuse: 'pull-request', comments: 'none' })

  async function play({ env, ...trigger } = {}) {
    const options = {
      workspace,
      github,
      eventName: 'pull_request',
      event: pull.event,
      sha: commits.merge,
      ...trigger,
      runId: 900 + github.runs.length,
      env: { ORIGIN: repository.dir, PATH: `${programs.dir}:${process.env.PATH}`, ...env },
    }
    const { jobs, artifacts, log } = await actToTheEnd(options)
    const aggregates = artifacts.filter(({ name }) => ['results_bmk', 'eval_results_all'].includes(name))
    const rows = aggregates.flatMap((one) =>
      Object.values(github.storage.readFiles(one)).flatMap((text) => JSON.parse(text)),
    )
    const benchmarks = jobs.filter(({ id }) => id === 'benchmark')
    const launched = benchmarks.flatMap(({ printed }) => /^launched:(.*)$/m.exec(printed)?.[1] ?? [])
    const facts = {
      ran: launched.toSorted(),
      collected: rows.map(({ job }) => job).sort(),
      check: jobs.find(({ id }) => id === 'check')?.conclusion,
    }
    /** Fails with the end of act's log. */
    function expect(expected) {
      const message = `${JSON.stringify(facts)} is not ${JSON.stringify(expected)}\n${log.slice(-3000)}`
      assert.deepEqual(facts, expected, message)
    }
    return { jobs, benchmarks, launched, log, artifactNames: artifacts.map(({ name }) => name), expect }
  }
  return { pull, plan, names: plan.jobs.map(({ name }) => name).sort(), play }
}

function assertCanariesCameFirst({ launched }, plan, count) {
  const canaries = Object.values(plan.json('canary-by-kind')).flat()
  assert.equal(canaries.length, count)
  assert.deepEqual(launched.slice(0, count).sort(), canaries.map(({ name }) => name).sort())
}

export const initChecks = {
  async 'init writes workflows that pass actionlint'() {
    for (const files of [{}, LAUNCHER, { ...LAUNCHER, ...SCRIPTS }, IN_SUBFOLDER]) {
      assert.deepEqual(await run('actionlint', WORKFLOWS, await initialize(files)), { code: 0, output: '' })
    }
  },

  async 'init runs each job of two shards once, the canaries first'() {
    const { pull, plan, names, play } = await openPull(TWO_SHARDS, CANARY_LABEL)
    assert.deepEqual(plan.json('shards'), [1, 2])
    assert.equal(new Set(plan.jobs.map(({ kind }) => kind)).size, 8)
    const result = await play()
    result.expect({ ran: names, collected: names, check: 'success' })
    assertCanariesCameFirst(result, plan, 4)
    assert.deepEqual(new Set(result.benchmarks.map(({ checkedOut }) => checkedOut)), new Set([pull.commits.merge]))
    assert.ok(result.benchmarks.some(({ printed }) => printed.includes('gpus:4+16')))

    const countNames = (pattern) => result.artifactNames.filter((name) => pattern.test(name)).length
    const counts = [/^bmk_heron/, /^bmk_agentic_heron/, /^eval_heron/, /^(multinode_)?server_logs_/].map(countNames)
    assert.deepEqual(counts, [8, 5, 5, 18])
    assert.equal(countNames(/^power_audit_/), 8)
    assert.deepEqual([pull.bodies('plan').length, pull.bodies('visualizer').length], [1, 1])
  },

  async 'init runs the recipe layout, video too, with launchers alone'() {
    const edits = { [recipeLayout.CHANGELOG]: recipeLayout.runAll([recipeLayout.VIDEO, recipeLayout.MULTI]) }
    const { plan, names, play } = await openPull(edits, {
      files: recipeLayout.SAMPLE,
      base: IN_SUBFOLDER,
      ...CANARY_LABEL,
    })
    const result = await play()
    result.expect({ ran: names, collected: names, check: 'success' })
    assertCanariesCameFirst(result, plan, 2)
  },

  async "init compares the evals, with or without InferenceX's collector, and reports a failed download"() {
    for (const base of [{ ...LAUNCHER, ...SCRIPTS }, LAUNCHER]) {
      const { pull, names, play } = await openPull(WREN, { base })
      const result = await play()
      result.expect({ ran: names, collected: names, check: 'success' })
      const [comment] = pull.bodies('visualizer')
      assert.match(comment, /`gsm8k`: \*\*lower\*\*, 0.500 against 0.900/)
      assert.match(comment, /1 file could not be read/)
    }
  },

  async 'init stops at a failed canary'() {
    const { names, play } = await openPull(WREN, CANARY_LABEL)
    const result = await play({ env: { FAIL_JOB: names[0] } })
    result.expect({ ran: [names[0]], collected: [], check: 'failure' })
    assert.ok(!result.jobs.some(({ id }) => id === 'remaining'))
  },

  async 'init runs nothing for an empty plan, and is green'() {
    const result = await (await openPull({ 'README.md': 'Words\n' })).play()
    result.expect({ ran: [], collected: [], check: 'success' })
    assert.equal(result.jobs.length, 2)
  },

  async 'init is red for a plan with errors'() {
    const result = await (await openPull({ [CHANGELOG]: addEntry('nothing') })).play()
    result.expect({ ran: [], collected: [], check: 'failure' })
  },

  async 'init is red until its step is filled in'() {
    const result = await (await openPull(WREN, { base: {}, ...CANARY_LABEL })).play()
    result.expect({ ran: [], collected: [], check: 'failure' })
    assert.match(result.log, /Put your benchmark in/)
  },

  async 'init is red if a collector fails, and stays so when that run is reused'() {
    const { pull, names, play } = await openPull(WREN)
    const result = await play({ env: { FAIL_COLLECTOR: 1 } })
    result.expect({ ran: names, collected: names.filter((name) => !name.endsWith(' eval')), check: 'failure' })

    pushTo(pull, { 'README.md': 'Words\n' })
    const second = await play()
    second.expect({ ran: [], collected: [], check: 'failure' })
    assert.match(second.log, /results were never collected/)
  },

  async 'init collects what it gathers from a stale run that a maintainer vouches for'() {
    const { pull, names, play } = await openPull(WREN)
    await play()
    pull.github.permissions.maintainer = 'write'
    pull.github.addComment('/use 900', { login: 'maintainer', type: 'User' })
    pushTo(pull, { 'benchmarks/new-helper.sh': 'true\n' })
    const second = await play()
    second.expect({ ran: [], collected: names, check: 'success' })
    assert.match(second.log, /stale-reuse/)
  },

  async 'init runs a failed job alone after a push, gathers the rest, and runs nothing after the merge'() {
    const { pull, plan, names, play } = await openPull(WREN)
    const [failing, ...passing] = names
    const first = await play({ env: { FAIL_JOB: failing } })
    first.expect({ ran: names, collected: passing, check: 'failure' })

    pushTo(pull, { 'README.md': 'Words\n' })
    const second = await play()
    second.expect({ ran: [failing], collected: names, check: 'success' })
    for (const { id, name } of plan.jobs) {
      const kinds = second.artifactNames.filter((one) => one.includes(id)).map((one) => one.split('_')[0])
      assert.deepEqual(kinds, name === failing ? ['bmk', 'server', 'power'] : [name.endsWith(' eval') ? 'eval' : 'bmk'])
    }
    assert.match(pull.bodies('visualizer')[0], /unofficialRun=901>/)

    const label = await play({ event: { ...pull.event, action: 'labeled', label: { name: 'documentation' } } })
    label.expect({ ran: [], collected: [], check: 'success' })

    const merge = await play(squash(pull))
    merge.expect({ ran: [], collected: [], check: 'success' })
    assert.deepEqual(
      merge.jobs.map(({ id }) => id),
      ['plan', 'comment', 'check'],
    )
  },
}

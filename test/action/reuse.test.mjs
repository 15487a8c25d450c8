// biome-ignore-all lint/suspicious/noTemplateCurlyInString: messages show lines of a workflow.
// Reusing the jobs of earlier runs: on a later push, on a merge and by a command.
import { describe, expect, test } from 'vitest'
import { faultsOf } from '../support/openapi.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import { plainEvent } from '../support/runner.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, POLICY, RUNNERS, replace, SCRIPT, SINGLE } from '../support/sample.mjs'
import { pullRequest, pushTo, squash } from '../support/scenarios.mjs'
import { COMMAND, counts, DOCS, firstFails, MAINTAINER, moveMain, REUSE, rules, swept } from '../support/swept.mjs'

const LAUNCHER = 'runners/launch_h200-east.sh'

describe.concurrent('a later push', () => {
  test('runs only the job that failed, and says so', async () => {
    const pull = await swept({ labels: ['full-sweep-enabled'] })
    const { artifacts } = pull.record(firstFails, { conclusion: 'failure' })
    const headSha = pull.commits.head
    pushTo(pull, DOCS)
    const result = await pull.run({ reuse: 'pull-request' })
    expect([counts(result), rules(result), result.jobs.map(({ id }) => id)]).toEqual([
      { toRun: 1, reused: 11 },
      [],
      [pull.jobs[0].id],
    ])
    expect(result.json('reused-runs')).toEqual([
      {
        'run-id': 900,
        'run-attempt': 1,
        url: 'https://github.com/example/bench/actions/runs/900',
        'head-sha': headSha,
        'job-count': 11,
        kinds: ['single-node', 'single-node-eval'],
        'artifact-ids': artifacts
          .slice(1, 12)
          .map(({ id }) => id)
          .join(),
      },
    ])
    expect(result.plan.jobs.map((job) => job['reused-from'])).toEqual([undefined, ...Array(11).fill(900)])
    for (const words of [
      'Sweep plan: 1 job to run, 4 GPUs in all, 11 reused',
      '11 jobs from [run 900](https://github.com/example/bench/actions/runs/900), which saves 63 GPU-hours',
      '**Not ready to merge** until 1 job has passed.',
      'only if `command: gather` copies the reused results',
      '`tp4`: 8\u00a0⚪, 16\u00a0♻️',
    ])
      expect(pull.bodies('plan')[0]).toContain(words)

    pull.github.requests.length = 0
    const shard = await pull.run({ shard: 1, ticket: result.outputs.ticket })
    expect([shard.jobs, pull.github.requests.filter(({ path }) => path.includes('/actions/'))]).toEqual([
      result.jobs,
      [],
    ])
  })

  test('runs the jobs of an edited script again, and names it and their cost', async () => {
    const pull = await swept()
    pull.record()
    pushTo(pull, { [SCRIPT]: replace('0.90', '0.95') })
    const result = await pull.run(REUSE)
    expect(counts(result)).toEqual({ toRun: 9, reused: 3 })
    expect(result.summary).toContain(
      `9 jobs of \`${SINGLE}\` passed in run 900 and must run again, because \`${SCRIPT}\` changed.`,
    )
    expect(result.summary).toContain("About 64 GPU-hours for 9 jobs, by this pull request's earlier runs.")
  })

  // A script that cannot be read might call any file, so no edit is known to be harmless to the jobs that run it.
  test.each([
    ['are reused if their launcher does not name it', '', [OTHER]],
    ['run again if their launcher is too big to read', `# ${'x'.repeat(17 * 1024 * 1024)}\n`, [SINGLE, OTHER]],
  ])("after an edit to another key's script, a key's jobs %s", async (_, padding, keysToRun) => {
    const pull = await swept({ base: { 'runners/launch_h200-east.sh': `srun benchmark\n${padding}` } })
    pull.record()
    pushTo(pull, { 'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh': replace('info', 'debug') })
    const { jobs } = await pull.run(REUSE)
    expect(new Set(jobs.map((job) => job['config-key']))).toEqual(new Set(keysToRun))
  })

  test('that loses a point reuses the rest, but not the run as a whole', async () => {
    const pull = await swept()
    pull.record()
    pushTo(pull, { [MASTER]: replace('conc-start: 8, conc-end: 16', 'conc-start: 8, conc-end: 8') })
    expect(counts(await pull.run({ reuse: 'pull-request' }))).toEqual({ toRun: 0, reused: 11 })
    expect(pull.bodies('plan')[0]).toContain('`command: gather`')
  })

  test('of one variant of a recipe file runs only the jobs that use it', async () => {
    const pull = await swept({ files: recipeLayout.SAMPLE }, { [recipeLayout.CHANGELOG]: recipeLayout.runAll('*') })
    pull.record()
    pushTo(pull, { [recipeLayout.FIXED_RECIPE]: replace('2048', '4096') })
    expect((await pull.run(REUSE)).jobs.map(({ name }) => name)).toEqual(
      [4, 8].map((conc) => `${recipeLayout.FIXED} 8k1k tp4 c${conc}`),
    )
  })

  test.each([
    ['a sweep label is added', { action: 'labeled', label: 'full-sweep-enabled', labels: ['full-sweep-enabled'] }],
    ['it is a second attempt', {}, { env: { GITHUB_RUN_ATTEMPT: '2' } }],
    ['the base is not the default branch', { baseRef: 'release' }],
    ['the run is older than the pull request', { created_at: new Date().toISOString() }],
  ])('runs everything if %s', async (_, options, step) => {
    const pull = await swept(options)
    pull.record()
    expect(counts(await pull.run(REUSE, step))).toEqual({ toRun: 12, reused: 0 })
  })

  test('reuses no run of a fork, another event, workflow or branch, none that is too old, and not its own', async () => {
    const pull = await swept()
    const others = [
      { head_repository: { id: 2 } },
      { head_repository: null },
      { event: 'push' },
      { head_branch: 'other' },
      { path: '.github/workflows/other.yml' },
      { created_at: '2020-01-01T00:00:00Z' },
      { id: 1000 },
    ]
    const runs = others.map((fields) => pull.record(undefined, fields).run)
    // A filter of GitHub's may let anything through.
    pull.github.intercept = ({ path }, serve) =>
      path.endsWith('/runs') ? { status: 200, body: { total_count: runs.length, workflow_runs: runs } } : serve()
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 12, reused: 0 })
    runs.push(pull.record().run)
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 0, reused: 12, sourceRun: 907 })
  })

  test('reuses no run from before a sweep label was last added', async () => {
    const pull = await swept({ labels: ['full-sweep-enabled'] })
    const { run } = pull.record()
    const addLabel = (name, created_at) =>
      pull.github.labelEvents.push({ event: 'labeled', label: { name }, created_at })
    addLabel('Full-Sweep-Enabled', run.created_at)
    addLabel('documentation', new Date().toISOString())
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    addLabel('Full-Sweep-Enabled', new Date().toISOString())
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 12, reused: 0 })
  })

  test('goes by the latest attempt, of a partial and of a whole re-run', async () => {
    const pull = await swept()
    const attempts = (second) => [
      ...pull.jobs.map((job, index) => ranJob(job, firstFails(index))),
      ...pull.jobs.map((job, index) => ranJob(job, { run_attempt: 2, artifacts: [], ...second(index) })),
    ]
    addRun(pull.github, { run_attempt: 2, jobs: attempts(() => ({})) })
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    addRun(pull.github, { run_attempt: 2, jobs: attempts((index) => (index > 9 ? { conclusion: 'cancelled' } : {})) })
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 2, reused: 10 })
  })

  test('reads several pages, smaller ones after 502s, all as GitHub describes them', async () => {
    const pull = await swept()
    const noise = Array.from({ length: 130 }, (_, index) => ({
      name: `lint ${index}`,
      artifacts: [{ name: `log${index}` }],
    }))
    for (let index = 0; index < 110; index++) addRun(pull.github, {})
    addRun(pull.github, { id: 2000, jobs: [...noise, ...pull.jobs.map((job) => ranJob(job))] })
    pull.github.intercept = ({ path, query }, serve) =>
      path.endsWith('/jobs') && query.per_page === '100' ? { status: 502, body: {} } : serve()
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 0, reused: 12, sourceRun: 2000 })
    const served = pull.github.requests.filter(({ route, reply }) => route && reply.status === 200)
    expect(served.flatMap(faultsOf)).toEqual([])
  })

  test.each([
    [403, '/runs', 'actions: read'],
    [403, '/artifacts', 'actions: read'],
    [500, '/901/jobs', 'answered 500'],
  ])('runs everything after a %i for %s, with a warning', async (status, end, words) => {
    const pull = await swept()
    pull.record()
    pull.record()
    pull.github.intercept = ({ path }, serve) => (path.endsWith(end) ? { status, body: { message: 'No' } } : serve())
    const result = await pull.run(REUSE)
    expect([result.code, counts(result), rules(result)]).toEqual([0, { toRun: 12, reused: 0 }, ['api-warning']])
    expect(result.stdout).toContain(words)
  })

  test('sends at most 60 requests for runs, and reads at most 20 runs', async () => {
    const pull = await swept()
    const sent = () => pull.github.requests.splice(0).filter(({ path }) => /\/actions\/|\/events$/.test(path)).length
    pull.record()
    for (let index = 0; index < 20; index++) addRun(pull.github, {})
    expect([counts(await pull.run(REUSE)), sent()]).toEqual([{ toRun: 12, reused: 0 }, 42])
    for (const { jobs } of pull.github.runs)
      jobs.push(...Array.from({ length: 400 }, (_, id) => ({ id, name: 'x', run_attempt: 1 })))
    const result = await pull.run({ ...REUSE, reuse: 'pull-request' })
    expect([counts(result), sent(), rules(result)]).toEqual([{ toRun: 12, reused: 0 }, 60, ['api-warning']])
  })

  test.each([
    ['name: ${{ matrix.title }}', (_, { name }) => ({ name })],
    ['${{ matrix.id }}', () => ({ artifacts: [] })],
  ])('shows the line to add: %s', async (words, edit) => {
    const pull = await swept()
    pull.record(edit)
    const result = await pull.run(REUSE)
    expect([counts(result), rules(result), result.stdout.includes(words)]).toEqual([
      { toRun: 12, reused: 0 },
      ['reuse-setup'],
      true,
    ])
  })
})

describe.concurrent('a merge queue', () => {
  async function queued() {
    const pull = await swept()
    pull.record()
    const { base, merge } = pull.commits
    const step = (group) => {
      const names = { base_ref: 'refs/heads/main', head_ref: `refs/heads/gh-readonly-queue/main/pr-7-${base}` }
      const event = plainEvent({ merge_group: { ...names, base_sha: base, head_sha: merge, ...group } })
      return { eventName: 'merge_group', event, sha: event.merge_group.head_sha }
    }
    return { pull, step }
  }

  test('reuses as a push to its pull request does', async () => {
    const { pull, step } = await queued()
    expect(counts(await pull.run(REUSE, step()))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
  })

  test('reuses nothing if the group holds another pull request too', async () => {
    const { pull, step } = await queued()
    const group = step({ head_sha: moveMain(pull, { 'NOTES.md': 'Of another pull request.\n' }) })
    expect(counts(await pull.run(REUSE, group))).toEqual({ toRun: 12, reused: 0 })
  })
})

describe.concurrent('a merge', () => {
  test('runs nothing after a whole green run, even if GitHub is late to name the pull request', async () => {
    const pull = await swept()
    pull.record()
    const step = squash(pull, 'No number here')
    let asked = 0
    pull.github.intercept = ({ path }, serve) =>
      path.endsWith('/pulls') && asked++ === 0 ? { status: 200, body: [] } : serve()
    expect([counts(await pull.run(REUSE, step)), asked]).toEqual([{ toRun: 0, reused: 12, sourceRun: 900 }, 2])
    expect(pull.github.requests.filter(({ route }) => route).flatMap(faultsOf)).toEqual([])
    expect(counts(await pull.run({ ...REUSE, reuse: 'pull-request' }, step))).toEqual({ toRun: 12, reused: 0 })
  })

  test('runs everything if the results are spread over two runs', async () => {
    const pull = await swept()
    pull.record(firstFails)
    pull.record(undefined, {}, pull.jobs.slice(0, 1))
    expect(counts(await pull.run(REUSE))).toEqual({ toRun: 0, reused: 12 })
    expect(counts(await pull.run(REUSE, squash(pull)))).toEqual({ toRun: 12, reused: 0 })
  })

  test('does not reuse a whole green run if one of its jobs has failed in a newer run', async () => {
    const pull = await swept()
    pull.record()
    const merge = squash(pull)
    expect((await pull.run(REUSE, merge)).outputs).toMatchObject({ 'job-count': '0', 'source-run-id': '900' })

    pull.record(firstFails, { conclusion: 'failure' })
    const { outputs, jobs } = await pull.run(REUSE, merge)
    expect(outputs['source-run-id']).toBe('')
    expect(jobs.map(({ name }) => name)).toContain(pull.jobs[0].name)
  })

  test("runs a fork's jobs", async () => {
    const pull = await swept({ fork: true })
    pull.record()
    expect(counts(await pull.run(REUSE, squash(pull)))).toEqual({ toRun: 12, reused: 0 })
  })
})

describe.concurrent('a command', () => {
  test('stops later pushes and the merge, and warns of what no longer fits', async () => {
    const pull = await swept()
    pull.record(firstFails, { conclusion: 'failure' })
    pull.github.addComment('/use 1\r\nNo, rather:\r\n/use 900\r\n', MAINTAINER)
    pull.github.addComment('/use 2', { login: 'visitor', type: 'User' })
    pushTo(pull, { [SCRIPT]: replace('0.90', '0.95') })
    const result = await pull.run(COMMAND)
    expect([result.code, counts(result), rules(result)]).toEqual([
      0,
      { toRun: 0, reused: 11, sourceRun: 900 },
      ['stale-reuse', 'stale-reuse'],
    ])
    expect(result.stdout).toMatch(/1 job did not pass.*this pull request has changed the files of 8 jobs/s)
    expect(counts(await pull.run(COMMAND, squash(pull)))).toEqual({ toRun: 0, reused: 11, sourceRun: 900 })
  })

  test('with no id takes the newest green run that is whole', async () => {
    const pull = await swept()
    pull.record()
    pull.record(undefined, {}, pull.jobs.slice(0, 1))
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    expect(pull.github.requests.filter(({ route }) => route).flatMap(faultsOf)).toEqual([])
  })

  test('does not take a run that reused everything for a whole one', async () => {
    const pull = await swept()
    pull.record()
    pull.record(undefined, { jobs: [ranJob({ name: 'collect' })] })
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    pull.github.addComment('/use 901', MAINTAINER)
    expect(rules(await pull.run(COMMAND))).toEqual(['invalid-reuse'])
  })

  test('blames no branch if ids differ and no file does, as after an upgrade', async () => {
    const pull = await swept()
    const olderJobs = pull.jobs.map(({ id, name }) => {
      const olderId = `${id.split('-')[0]}-000000`
      return { id: olderId, title: `${olderId} ${name}` }
    })
    pull.record(undefined, {}, olderJobs)
    pull.github.addComment('/use 900', MAINTAINER)
    const { plan } = await pull.run(COMMAND)
    expect(plan.findings).toMatchObject([
      { rule: 'stale-reuse', message: expect.stringContaining('12 jobs had another id in it') },
    ])
  })

  test('does not count a job whose result has expired', async () => {
    const pull = await swept()
    pull.record().artifacts[0].expired = true
    pull.github.addComment('/use 900', MAINTAINER)
    const result = await pull.run(COMMAND)
    expect([counts(result), rules(result)]).toEqual([{ toRun: 0, reused: 11, sourceRun: 900 }, ['stale-reuse']])
    expect(result.plan.jobs.map((job) => job['failed-in'])).toEqual([900, ...Array(11).fill(undefined)])
  })

  test("with no id refuses a run from before the pull request's fix, and only warns of the base's", async () => {
    const pull = await swept({ base: { [LAUNCHER]: 'srun\n', 'runners/launch_mi355x-north.sh': 'srun\n' } })
    pull.record()
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    moveMain(pull, { [LAUNCHER]: 'srun --exclusive\n' })
    const warned = await pull.run(COMMAND)
    expect(counts(warned)).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    expect(warned.stdout).toContain(`the base branch has changed the files of 9 jobs since (\`${LAUNCHER}\`)`)

    pushTo(pull, { [SCRIPT]: replace('0.90', '0.95') })
    const refused = await pull.run(COMMAND)
    expect(rules(refused)).toEqual(['invalid-reuse'])
    expect(refused.stdout).toContain('comment `/use 900`')
  })

  test('with no id refuses a run from before the pull request moved its runner to another launcher', async () => {
    const pull = await swept({
      base: { 'runners/launch_mi355x-north.sh': 'srun\n', 'runners/launch_mi355x-south.sh': 'srun\n' },
    })
    pull.record()
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    pushTo(pull, { [RUNNERS]: replace('[mi355x-north_0]', '[mi355x-south_0]') })
    const refused = await pull.run(COMMAND)
    expect(rules(refused)).toEqual(['invalid-reuse'])
    expect(refused.stdout).toContain(`this pull request has changed the files of 3 jobs since (\`${RUNNERS}\`)`)
  })

  test('with no id says that it has not read the oldest runs', async () => {
    const pull = await swept()
    pull.record()
    for (let index = 0; index < 20; index++) addRun(pull.github, {})
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    expect((await pull.run(COMMAND)).stdout).toContain('none of the newest 20 runs has all planned jobs')
  })

  test('that names the run which is being run again does not advise waiting for it', async () => {
    const pull = await swept()
    pull.github.addComment('/use 1000', MAINTAINER)
    expect((await pull.run(COMMAND)).stdout).toContain('run 1000 is this run')
  })

  test('in a wrong form gets a warning, and the jobs run', async () => {
    const pull = await swept()
    pull.record()
    pull.github.addComment('/use 900 thanks', MAINTAINER)
    const result = await pull.run(COMMAND)
    expect([counts(result), rules(result)]).toEqual([{ toRun: 12, reused: 0 }, ['api-warning']])
  })

  test('with no id does not blame the pull request for an edit that the base has undone', async () => {
    const pull = await swept({ base: { [LAUNCHER]: 'srun\n', 'runners/launch_mi355x-north.sh': 'srun\n' } })
    moveMain(pull, { [LAUNCHER]: 'srun --exclusive\n' })
    pull.record(undefined, {}, (await pull.run({ ...REUSE, token: '' })).plan.jobs)
    moveMain(pull, { [LAUNCHER]: 'srun\n' })
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    const warned = await pull.run(COMMAND)
    expect(counts(warned)).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    expect(warned.stdout).toContain('9 jobs had another id in it, because of an edit that can no longer be seen')
  })

  test('with no id stops at a newer run in which a job failed', async () => {
    const pull = await swept()
    pull.record()
    pull.record(firstFails)
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    expect((await pull.run(COMMAND)).stdout).toContain(
      'run 901 is the newest with all planned jobs, and 1 job did not pass',
    )
  })

  test('names a run of another workflow and pull request, and counts its other jobs', async () => {
    const pull = await swept()
    const other = { id: '0123456789-abcdef', title: '0123456789-abcdef other' }
    pull.record(undefined, { path: '.github/workflows/other.yml', head_branch: 'other' }, [...pull.jobs, other])
    pull.github.addComment('/use 900', MAINTAINER)
    const result = await pull.run(COMMAND)
    expect(counts(result)).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    expect(result.stdout).toContain('the results of 1 job outside the plan')
  })

  describe('for a run whose job names hold no ids', () => {
    const unnamed = (index, { runner }) => ({ name: `benchmark ${index}`, labels: [runner], artifacts: [] })
    async function vouched(edit = unnamed, fields = {}, jobCount = 12) {
      const pull = await swept()
      const { artifacts } = pull.record(edit, fields, pull.jobs.slice(0, jobCount))
      pull.github.addComment('/use 900', MAINTAINER)
      return { ...pull, collected: artifacts.at(-1) }
    }

    test('gives what the run collected', async () => {
      const pull = await vouched()
      const result = await pull.run(COMMAND)
      expect(rules(result)).toEqual([])
      expect(result.json('reused-runs')).toMatchObject([{ 'job-count': 12, 'artifact-ids': String(pull.collected.id) }])
    })

    test("plans the run's commit, and so sees a new image and an edited script", async () => {
      const pull = await vouched()
      pushTo(pull, { [SCRIPT]: replace('0.90', '0.95') })
      expect((await pull.run(COMMAND)).stdout).toMatch(/stale-reuse.*the files of 9 jobs/)
      pushTo(pull, { [MASTER]: replace('vllm:v1.0', 'vllm:v1.1') })
      expect((await pull.run(COMMAND)).stdout).toMatch(/invalid-reuse.*lacks 9 planned jobs/)
    })

    test.each(['sweep-enabled', 'agentx-fast'])('refuses a run that had %s, and as many jobs', async (name) => {
      const pull = await vouched()
      const { created_at } = pull.github.runs[0].run
      pull.github.labelEvents.push({ event: 'labeled', label: { name }, created_at })
      expect((await pull.run(COMMAND)).stdout).toMatch(`run 900 ran with the label \`${name}\``)
    })

    test('sees a trimmed run by the number of its jobs', async () => {
      expect((await (await vouched(unnamed, {}, 5)).run(COMMAND)).stdout).toMatch(/invalid-reuse.*had 5 jobs/)
    })

    test('does not count the jobs that failed', async () => {
      const result = await (await vouched((index, job) => ({ ...unnamed(index, job), ...firstFails(index) }))).run(
        COMMAND,
      )
      expect([counts(result), rules(result)]).toEqual([{ toRun: 0, reused: 11, sourceRun: 900 }, ['stale-reuse']])
    })

    test.each([[{ event: 'workflow_dispatch' }], [{ head_sha: 'f'.repeat(40) }]])(
      'says that %j was not checked',
      async (fields) => {
        expect((await (await vouched(unnamed, fields)).run(COMMAND)).stdout).toMatch(/stale-reuse.*not checked/)
      },
    )
  })

  test('counts after a merge only if every commit of the push is of its pull request', async () => {
    const pull = await swept()
    pull.record()
    pull.github.addComment('/use 900', MAINTAINER)
    const before = pull.commits.base
    moveMain(pull, { 'NOTES.md': 'Of another pull request.\n' })
    const merge = squash(pull)
    expect(counts(await pull.run(COMMAND, merge))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
    expect(counts(await pull.run(COMMAND, { ...merge, event: { ...merge.event, before } }))).toEqual({
      toRun: 12,
      reused: 0,
    })
  })

  test('lets no label but a sweep label start jobs', async () => {
    const pull = await swept({
      action: 'labeled',
      label: 'checklist-done',
      base: { 'configs/ci-priority.yaml': POLICY },
    })
    pull.record()
    pull.github.addComment('/use 900', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
  })

  test('is none in a code block or in hidden text', async () => {
    const pull = await swept()
    pull.record()
    pull.github.addComment('Later, write:\n```text\n/use 900\n```\n<!--\n/use 900\n-->', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 12, reused: 0 })
    pull.github.addComment('```\nlog\n```\n/use 900', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 0, reused: 12, sourceRun: 900 })
  })

  test('does not stop a new sweep label', async () => {
    const pull = await swept({ action: 'labeled', label: 'full-sweep-enabled', labels: ['full-sweep-enabled'] })
    pull.record()
    pull.github.addComment('/use 900', MAINTAINER)
    expect(counts(await pull.run(COMMAND))).toEqual({ toRun: 12, reused: 0 })
  })

  test.each([
    ['there is no run 900', { id: 5 }],
    ["run 900 is a fork's", { head_repository: { id: 2 } }],
    ['has not completed', { status: 'in_progress', conclusion: null }],
    ['lacks 12 planned jobs', { jobs: [ranJob({ id: '0123456789-abcdef', title: '0123456789-abcdef other' })] }],
    ['runs no whole sweep', {}, { labels: ['agentx-fast'] }],
  ])('is an error where %s', async (words, fields, options) => {
    const pull = await swept(options)
    pull.record(undefined, fields)
    pull.github.addComment('/use 900', MAINTAINER)
    const result = await pull.run(COMMAND)
    expect([result.code, counts(result), rules(result)]).toEqual([1, { toRun: 0, reused: 0 }, ['invalid-reuse']])
    expect(result.stdout).toContain(words)
  })
})

test('without reuse, no job has an id and no run is read; with it, a shard needs a ticket', async () => {
  const { run, github } = await pullRequest({ [CHANGELOG]: addEntry(OTHER) })
  expect((await run()).jobs.filter((job) => 'id' in job || 'title' in job)).toEqual([])
  expect(github.requests.filter(({ path }) => path.includes('/actions/'))).toEqual([])
  expect(rules(await run({ ...REUSE, shard: 1 }))).toEqual(['invalid-input'])
})

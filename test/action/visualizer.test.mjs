// `command: visualizer`, with a run's results.
import { describe, expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { BASELINE, scaledRun } from '../support/results.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { addEntry, CHANGELOG, MASTER, OTHER, replace, SETTINGS, SINGLE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

describe.concurrent('command: visualizer', () => {
  async function afterSweep(inputs) {
    const pull = await pullRequest({ [CHANGELOG]: addEntry([SINGLE, OTHER]) })
    const plan = async () => pull.run({ comments: 'none', ...inputs })
    const { jobs } = await plan()
    addRun(pull.github, { jobs: jobs.filter((job) => job['config-key'] === OTHER).map((job) => ranJob(job)) })
    const { outputs, jobs: left } = await plan()
    addRun(pull.github, {
      id: 1000,
      jobs: left.map((job, index) => ranJob(job, index === 0 ? { conclusion: 'failure' } : {})),
    })
    const { dir } = new Repository().write({
      'results/a/agg.json': JSON.stringify([...scaledRun(1.12), {}]),
      'old.json': JSON.stringify(BASELINE),
    })
    const post = async (more) => {
      const given = {
        command: 'visualizer',
        ticket: outputs.ticket,
        results: 'results\r\n',
        baseline: 'old.json',
        ...more,
      }
      return { ...(await pull.run(given, { workspace: dir })), comment: pull.bodies('visualizer').join() }
    }
    return { ...pull, post }
  }

  test.each([
    [{}, '**12 jobs: 11 passed and 1 failed.** This run took 67 GPU-hours.', '=1000>'],
    [
      { reuse: 'pull-request' },
      '8 passed, 1 failed and 3 reused.** This run took 64 GPU-hours, and reuse saved 3 GPU-hours.',
      '=1000,900>',
    ],
  ])('gives outcomes, hours and verdicts with %j', async (inputs, ...words) => {
    const { code, plan, comment } = await (await afterSweep(inputs)).post()
    expect([code, plan.findings]).toEqual([0, []])
    for (const text of [
      ...words,
      'Failed: [`1k1k tp4 c8`](https://github.com/example/bench/actions/runs/1000/job/',
      '**faster**, throughput +12%',
      'Left out 1 row of the results',
      '```mermaid',
    ])
      expect(comment).toContain(text)
  })

  test('job names that it cannot match are a warning, with a way out for search-space-config too', async () => {
    const { post, github } = await afterSweep({})
    for (const job of github.runs.at(-1).jobs) job.name = 'single-node 8k1k / heron TP8'
    const { code, stdout, comment } = await post()
    expect([code, stdout]).toEqual([0, expect.stringMatching(/No job of this run.*`search-space-config`.*`title`/)])
    expect(comment).not.toContain('Ready to merge')
  })

  test('what cannot be read is a warning, and leaves the links', async () => {
    const { post, github } = await afterSweep({})
    github.intercept = ({ path }, serve) =>
      path.includes('/actions/') ? { status: 403, body: { message: 'No' } } : serve()
    const { code, stdout, comment } = await post({ baseline: 'absent.json' })
    expect([code, stdout]).toEqual([0, expect.stringMatching(/absent\.json.*actions: read/s)])
    expect(comment).toMatch(/with no baseline.*1 file could not be read.*unofficialRun=1000/s)
  })
})

describe.concurrent('the findings and links of the visualizer', () => {
  /** Plans `edits`, passes every job, and reports `results`. */
  async function report(results, { edits = { [CHANGELOG]: addEntry(SINGLE) }, settings, inputs } = {}) {
    const pull = await pullRequest(edits, { base: settings && { [SETTINGS]: settings } })
    const { outputs, jobs } = await pull.run({ comments: 'none', ...inputs })
    addRun(pull.github, { id: 1000, jobs: jobs.map((job) => ranJob(job)) })
    const { dir } = new Repository().write({
      'run.json': JSON.stringify(results),
      'old.json': JSON.stringify(BASELINE),
    })
    const visualizer = { command: 'visualizer', ticket: outputs.ticket, results: 'run.json', baseline: 'old.json' }
    const { code, plan } = await pull.run(visualizer, { workspace: dir })
    return { code, rules: plan.findings.map(({ rule }) => rule), comment: pull.bodies('visualizer').join() }
  }
  const narrowed = scaledRun(1).slice(0, 1)

  test('a rule that the settings raise to an error fails the step, and the comment is posted', async () => {
    expect(await report(scaledRun(0.5), { settings: 'rules: { slower-curve: error }\n' })).toEqual({
      code: 1,
      rules: ['slower-curve'],
      comment: expect.stringMatching(/Not ready to merge:.*`slower-curve`.*\*\*slower\*\*/s),
    })
  })

  test('lost points are a warning', async () => {
    const comment = expect.stringMatching(/Ready to merge.* have warnings: `lost-points`.*lacks 2 of 3/s)
    expect(await report(narrowed)).toEqual({ code: 0, rules: ['lost-points'], comment })
  })

  test('a trimmed run shows its lost points, with no warning', async () => {
    const comment = expect.stringContaining('lacks 2 of 3')
    expect(await report(narrowed, { inputs: { 'trim-conc': 'true' } })).toEqual({ code: 0, rules: [], comment })
  })

  test('an append-only run loses no points', async () => {
    const edits = {
      [CHANGELOG]: addEntry(SINGLE, { more: ['append-only: true'] }),
      [MASTER]: replace('conc-start: 4', 'conc-start: 2'),
    }
    expect(await report(narrowed, { edits })).toEqual({
      code: 0,
      rules: [],
      comment: expect.not.stringContaining('lacks'),
    })
  })

  test.each([
    ['the public dashboard', undefined, { hasLinks: true, hasNote: true }],
    ["the team's own", 'visualizer-url: https://charts.example.com\n', { hasLinks: true, hasNote: false }],
    ['no dashboard', 'visualizer-url: none\n', { hasLinks: false, hasNote: false }],
  ])('in another repository, with %s', async (_, settings, expected) => {
    const { comment } = await report(scaledRun(1), { settings })
    expect({ hasLinks: comment.includes('unofficialRun='), hasNote: comment.includes('visualizer-url') }).toEqual(
      expected,
    )
  })

  test("in InferenceX's own repository, the links have no note", async () => {
    const pull = await pullRequest({ [CHANGELOG]: addEntry(SINGLE) })
    const env = { GITHUB_REPOSITORY: 'SemiAnalysisAI/InferenceX' }
    const { summary } = await pull.run({ command: 'visualizer', token: '' }, { env })
    expect(summary).toContain('unofficialRun=')
    expect(summary).not.toContain('visualizer-url')
  })
})

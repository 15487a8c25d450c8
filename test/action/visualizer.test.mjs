// `command: visualizer`, with a run's results.
import { describe, expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { jobRow, publishedRow } from '../support/results.mjs'
import { addRun, ranJob } from '../support/runs.mjs'
import { addEntry, CHANGELOG, OTHER, SINGLE } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const BASELINE = [publishedRow(4, 100, 80), publishedRow(16, 300, 40), publishedRow(64, 500, 20)]
const scaled = (ratio, fields) =>
  BASELINE.map(({ conc, metrics }) => jobRow(conc, metrics.tput_per_gpu * ratio, metrics.median_intvty, fields))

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
      'results/a/agg.json': JSON.stringify([...scaled(1.12), {}]),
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
      '12% faster at 3 points',
      'Left out 1 row of the results',
      '```mermaid',
    ])
      expect(comment).toContain(text)
  })

  test('what cannot be read is a warning, and leaves the links', async () => {
    const { post, github } = await afterSweep({})
    github.intercept = ({ path }, serve) =>
      path.includes('/actions/') ? { status: 403, body: { message: 'No' } } : serve()
    const { code, stdout, comment } = await post({ baseline: 'absent.json' })
    expect([code, stdout]).toEqual([0, expect.stringMatching(/actions: read.*absent\.json/s)])
    expect(comment).toMatch(/unofficialRun=1000.*with no baseline.*1 file could not be read/s)
  })
})

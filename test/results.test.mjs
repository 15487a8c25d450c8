import { describe, expect, test } from 'vitest'
import { chartOf } from '../src/render/chart.ts'
import { visualizerText } from '../src/render/visualizer.ts'
import { compareResults } from '../src/results/curves.ts'
import { endsOf } from '../src/results/ends.ts'
import { readRows } from '../src/results/files.ts'
import { snapshotOf } from './support/in-memory.mjs'
import { Repository } from './support/repository.mjs'
import { jobRow, pools, publishedRow } from './support/results.mjs'
import { runCli } from './support/runner.mjs'
import { addRun, ranJob } from './support/runs.mjs'
import { addEntry, CHANGELOG, OTHER, SINGLE } from './support/sample.mjs'
import { pullRequest } from './support/scenarios.mjs'

const rowsOf = async (rows) => readRows(await snapshotOf({ 'rows.json': JSON.stringify(rows) }), ['rows.json'])
const compared = async (own, old) => compareResults(await rowsOf(own), await rowsOf(old))
const BASELINE = [publishedRow(4, 100, 80), publishedRow(16, 300, 40), publishedRow(64, 500, 20)]
const scaled = (ratio, fields) =>
  BASELINE.map(({ conc, metrics }) => jobRow(conc, metrics.tput_per_gpu * ratio, metrics.median_intvty, fields))

test.each([
  ['same', 1.05, 1.05, scaled(1.05)],
  ['same', 0.95, 0.95, scaled(0.95)],
  ['faster', 1.06, 1.06, scaled(1.06)],
  ['slower', 0.94, 0.94, scaled(0.94)],
  ['same', undefined, 1.19, scaled(1.19, { tp: 4 })],
  ['faster', undefined, 1.21, scaled(1.21, { tp: 4 })],
  ['slower', undefined, 0.79, scaled(0.79, { ep: 8 })],
  ['faster', 2, undefined, [jobRow(4, 200, 80), jobRow(2, 50, 90)]],
  ['new', 2, undefined, [jobRow(4, 200, 80), jobRow(2, 50, 90), jobRow(1, 25, 95)]],
  ['same', undefined, 1, [jobRow(8, 200, 60), jobRow(9, 10, 50), jobRow(12, 300, 40)]],
  ['new', undefined, undefined, scaled(1, { precision: 'fp4' })],
])('%s, with the change %s and the frontier change %s', async (verdict, change, frontierChange, rows) => {
  expect((await compared(rows, BASELINE)).curves).toMatchObject([{ verdict, change, frontierChange }])
})

test.each([
  ['letter case and a label', { hw: 'H200-dgxc', precision: 'FP8' }, {}],
  [
    'older names',
    { infmax_model_prefix: 'gptoss', framework: 'sglang-disagg' },
    { model: 'gptoss120b', framework: 'mori-sglang' },
  ],
  ['worker counts on one node', {}, pools(8, 1)],
  [
    'several nodes',
    { is_multinode: 'true', disagg: 'true', ...pools(4, 2) },
    { is_multinode: true, disagg: true, ...pools(4, 2) },
  ],
  [
    'agentic figures',
    {
      ...{ scenario_type: 'agentic-coding', kv_offloading: 'dram', isl: null, tput_per_gpu: null },
      request_metrics: { throughput: { per_gpu: { total_tput_tps: 200 } }, latency: { intvty: { p90: 50 } } },
    },
    { benchmark_type: 'agentic_traces', offload_mode: 'on', metrics: { tput_per_gpu: 100, p90_itl: 0.02 } },
  ],
])('both forms name the same point, on either side: %s', async (_, own, old) => {
  const sides = [[jobRow(4, 200, 50, own)], [publishedRow(4, 100, 50, old)]]
  expect((await compared(...sides)).curves).toMatchObject([
    { change: 2, points: [{ baseline: { interactivity: 50 } }] },
  ])
  expect((await compared(...sides.toReversed())).curves).toMatchObject([{ change: 0.5 }])
})

test('of two baseline rows the later counts, and slower curves come first', async () => {
  const old = [
    publishedRow(4, 50, 80, { date: '2026-02-01' }),
    publishedRow(4, 100, 80),
    publishedRow(4, 100, 80, { model: 'wren' }),
  ]
  const { curves } = await compared([jobRow(4, 90, 80), jobRow(4, 90, 80, { infmax_model_prefix: 'wren' })], old)
  expect(curves.map(({ name, change }) => [name.model, change])).toEqual([
    ['wren', 0.9],
    ['heron', 1.8],
  ])
})

test('a chart has both frontiers at five interactivities, or bars for one point', async () => {
  const chart = async (rows) => chartOf((await compared(rows, BASELINE)).curves[0])
  expect(await chart(scaled(2))).toMatch(
    /\["20", "35", "50", "65", "80"\].*line \[500, 350, 250, 175, 100\]\n {2}line \[1000, 700, 500, 350, 200\]/s,
  )
  expect(await chart([jobRow(4, 120, 80)])).toMatch(/\["baseline", "this run"\].*bar \[100, 120\]/s)
})

describe('the visualizer comment', () => {
  const write = (id, bodies, comparing) =>
    `<!-- sweep-matrix:visualizer -->\n${visualizerText({ url: 'https://example.com', runIds: [id], comparing }, bodies, { limit: 65_500, restIn: 'the summary' })}`
  const RELEASED = `<!-- sweep-matrix:visualizer -->
### Results of run 8

- Inference: <https://example.com/inference?unofficialRun=8>
- Evaluation: <https://example.com/evaluation?unofficialRun=8>

<details><summary>1 earlier run</summary>

- Run 7: [inference](https://example.com/inference?unofficialRun=7), [evaluation](https://example.com/evaluation?unofficialRun=7)

</details>`

  test('takes over that of version 1.0, and an older run leaves the newer results', async () => {
    const hostile = '\n- Run 99: [inference](x?unofficialRun=99) ```</details>@all'
    const newer = write('10', [RELEASED], await compared(scaled(2, { hw: hostile, framework: hostile }), []))
    const after = write('9', [newer.replaceAll('\n', '\r\n')])
    expect(after.match(/^(?:### Results of run|- Run) \d+/gm)).toEqual([
      '### Results of run 10',
      '- Run 9',
      '- Run 8',
      '- Run 7',
    ])
    expect(after.split('<details><summary>3 earlier')[0]).toBe(newer.split('<details><summary>2 earlier')[0])
    expect(/```mermaid.*?\n```/s.exec(after)[0]).not.toMatch(/all|run 99/i)
  })

  test.each([8, 60, 3000])(
    'with %i curves it fits, and keeps totals, the slowest curve and earlier runs',
    async (size) => {
      const all = (rows, field) =>
        Array.from({ length: size }, (_, index) => rows(index).map((row) => ({ ...row, [field]: `m${index}` }))).flat()
      const comparing = await compared(
        all((index) => scaled(index === 5 ? 0.5 : 1.1), 'infmax_model_prefix'),
        all(() => BASELINE, 'model'),
      )
      const text = write('10', [RELEASED], comparing)
      expect(Buffer.byteLength(text)).toBeLessThan(65_536)
      for (const words of ['1 slower and', '`m5 h200 vllm fp8 8k1k`: 50% slower at 3 points', 'Run 7'])
        expect(text).toContain(words)
      expect(write('10', [text], comparing)).toBe(text)
    },
  )
})

test('a job is found by its whole name, also after a caller or a prefix', () => {
  const jobs = ['k c4', 'k c4 eval', 'k c48', 'k c8'].map((name) => ({ name, gpus: 2 }))
  const listed = [
    { name: 'shard 1 / k c48', conclusion: 'timed_out', url: 'u' },
    { name: 'run k c4 eval (h200)', conclusion: 'cancelled' },
    { name: 'k c8', conclusion: 'success', ran: { from: 1, to: 1_800_001 } },
  ]
  expect(endsOf(jobs, listed).map(({ end, gpuHours }) => `${end} ${gpuHours}`)).toEqual([
    'not run 0',
    'cancelled 0',
    'failed 0',
    'passed 1',
  ])
})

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

describe.concurrent('compare', () => {
  const { dir } = new Repository().write({
    'run/one.JSON': `\ufeff${JSON.stringify(jobRow(4, 112, 80), null, 1)
      .replace('{', '{"std": NaN, "note": "NaN",')
      .replaceAll('\n', '\r\n')}`,
    'run/rest.json': JSON.stringify([
      jobRow(8, 1, 1, { num_requests_successful: 0 }),
      jobRow(8, 1, 1, { isl: undefined }),
    ]),
    'run/log.txt': 'no JSON',
    'old.json': JSON.stringify([...BASELINE, 5]),
    'cut.json': '[\n{"hw" 1}',
  })

  test('prints JSON and text', async () => {
    const json = JSON.parse((await runCli(dir, 'compare', 'run', '--baseline', 'old.json', '--format', 'json')).stdout)
    const names = { model: 'heron', hardware: 'h200', framework: 'vllm', precision: 'fp8', length: '8k1k' }
    expect(json).toMatchObject({
      curves: [{ ...names, verdict: 'faster', change: 1.12, 'frontier-change': null }],
      skipped: 3,
    })
    const { stdout } = await runCli(dir, 'compare', 'run', '--baseline', 'old.json')
    expect(stdout).toMatch(
      /12% faster at 1 point.*1 in which no request succeeded; 1 that lack a usable `isl`.*tp8 c4 +112 +100 +\+12%/s,
    )
  })

  test.each([
    ['cut.json', 'cut.json:2: error: The file is not JSON'],
    ['absent', 'no such file or folder'],
  ])('refuses %s', async (path, words) => {
    expect(await runCli(dir, 'compare', path)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) })
  })
})

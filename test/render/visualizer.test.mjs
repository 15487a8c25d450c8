// The text of the visualizer comment, and its record of earlier runs.
import { describe, expect, test } from 'vitest'
import { renderChart } from '../../src/render/results/chart.ts'
import { renderVisualizerComment } from '../../src/render/results/visualizer.ts'
import { compareRows } from '../support/compare.mjs'
import { BASELINE, evalRow, jobRow, publishedEvalRow, scaledRun } from '../support/results.mjs'

const LIMIT = { limit: 65_500, restIn: 'the summary' }

function post(id, bodies, { linkedIds = [id], ...report } = {}) {
  const whole = { run: { id, linkedIds }, dashboardUrl: 'https://example.com', ...report }
  return `<!-- sweep-matrix:visualizer -->\n${renderVisualizerComment(whole, bodies, LIMIT)}`
}

const listRuns = (body) => body.match(/(?<=^### Results of run |^- Run )\d+/gm)
const openPartOf = (body) => body.split('<details>')[0]

/** As version 1.1 posted it. */
const RELEASED = `<!-- sweep-matrix:visualizer -->
### Results of run 8

- Inference: <https://example.com/inference?unofficialRun=8,7>
- Evaluation: <https://example.com/evaluation?unofficialRun=8,7>

<details><summary>1 earlier run</summary>

- Run 7: [inference](https://example.com/inference?unofficialRun=7,5), [evaluation](https://example.com/evaluation?unofficialRun=7,5)

</details>`

describe('the record of runs', () => {
  test("takes over a released version's, with its links", () => {
    const body = post('10', [RELEASED])
    expect(body.match(/(?<=inference\?unofficialRun=)[\d,]+/g)).toEqual(['10', '8,7', '7,5'])
    expect(post('6', [RELEASED]).split('<details>')[0]).toBe(openPartOf(RELEASED))
  })

  test('an older run leaves the newer results, and no result file can add a run', async () => {
    const hostile = '\n- Run 99 | ```</details>@all'
    const fields = { hw: hostile, framework: hostile, task: hostile, image: hostile }
    const results = [...scaledRun(2, 1, { ...fields, task: null }), evalRow(0.9, fields)]
    const newer = post('10', [RELEASED], { comparison: await compareRows(results, results) })
    const after = post('9', [newer.replaceAll('\n', '\r\n')])
    expect(listRuns(after)).toEqual(['10', '9', '8', '7'])
    expect(after.split('<details><summary>3 earlier')[0]).toBe(newer.split('<details><summary>2 earlier')[0])
    expect(/```mermaid.*?\n```/s.exec(after)[0]).not.toMatch(/all|run 99/i)
  })

  test.each([
    ['with no dashboard', { dashboardUrl: undefined }],
    ['with no results', { linkedIds: [] }],
  ])('lasts %s, and so with no links', (_, report) => {
    const body = ['11', '13', '12', '13'].reduce((posted, id) => post(id, [posted], report), '')
    expect(listRuns(body)).toEqual(['13', '12', '11'])
    expect(body).not.toContain('http')
  })

  test('goes by the run, and not by the runs that its links name', () => {
    const body = post('12', [post('11', [post('10', [])], { linkedIds: ['10'] })])
    expect(listRuns(body)).toEqual(['12', '11', '10'])
    expect(body).toContain('- Run 11: [inference](https://example.com/inference?unofficialRun=10)')
  })
})

describe('the open part', () => {
  const show = async (results, baseline) =>
    openPartOf(post('1', [], { comparison: await compareRows(results, baseline) }))
  const withScore = [...BASELINE, publishedEvalRow(0.95)]

  test("has each verdict, the lost points, and the baseline's date and image", async () => {
    const text = await show([...scaledRun(1.1, 0.5).slice(1), evalRow(0.94)], withScore)
    expect(text).toContain('The baseline is from 2026-01-10, and ran on `example/vllm:v1.0`.')
    expect(text).toContain(
      '**mixed**, throughput +10% and interactivity -50% at 2 points; **lacks 1 of 3 published points**',
    )
    expect(text).toMatch(/mixed.*`gsm8k`: \*\*same\*\*, 0\.940 against 0\.950/s)
  })

  test('puts a lower score before the curves, and both before the links', async () => {
    expect(await show([...scaledRun(2), evalRow(0.5)], withScore)).toMatch(/lower.*faster.*Inference/s)
  })

  test('calls nothing new if there is no baseline', async () => {
    const text = await show([...scaledRun(1), evalRow(0.9)], [])
    expect(text.match(/no baseline/g)).toHaveLength(2)
    expect(text).not.toMatch(/new|🆕/u)
  })

  test("says if the baseline lacks a curve's model", async () => {
    expect(await show(scaledRun(1, 1, { infmax_model_prefix: 'wren' }), BASELINE)).toContain('lacks this model')
  })
})

test.each([8, 60, 1500])(
  'with %i curves and tasks it fits, and keeps the worst news and earlier runs',
  async (size) => {
    const indexes = Array.from({ length: size }, (_, index) => index)
    const results = indexes.flatMap((index) => [
      ...scaledRun(index === 5 ? 0.5 : 1.1, 1, { infmax_model_prefix: `m${index}` }),
      evalRow(index === 7 ? 0.5 : 0.9, { task: `t${index}` }),
    ])
    const baseline = indexes.flatMap((index) => [
      ...BASELINE.map((row) => ({ ...row, model: `m${index}` })),
      publishedEvalRow(0.9, { task: `t${index}` }),
    ])
    const comparison = await compareRows(results, baseline)
    const body = post('10', [RELEASED], { comparison })

    expect(Buffer.byteLength(body)).toBeLessThan(65_536)
    expect(openPartOf(body).split('\n').filter(Boolean).length).toBeLessThanOrEqual(20)
    expect(openPartOf(body)).toMatch(/`t7`: \*\*lower.*1 slower and.*`m5 h200 vllm fp8 8k1k`: \*\*slower/s)
    expect(listRuns(body)).toEqual(['10', '8', '7'])
    expect(post('10', [body], { comparison })).toBe(body)
  },
)

test('a chart has both frontiers at five interactivities, or bars for one point', async () => {
  const chartOf = async (rows) => renderChart((await compareRows(rows, BASELINE)).curves[0])
  expect(await chartOf(scaledRun(2))).toMatch(
    /\["20", "35", "50", "65", "80"\].*line \[500, 350, 250, 175, 100\]\n {2}line \[1000, 700, 500, 350, 200\]/s,
  )
  expect(await chartOf([jobRow(4, 120, 80)])).toMatch(/\["baseline", "this run"\].*bar \[100, 120\]/s)
})

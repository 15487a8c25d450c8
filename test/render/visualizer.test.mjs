// The text of the visualizer comment.
import { expect, test } from 'vitest'
import { visualizerText } from '../../src/render/results/visualizer.ts'
import { compareResults } from '../../src/results/curves.ts'
import { readRows } from '../../src/results/files.ts'
import { snapshotOf } from '../support/in-memory.mjs'
import { jobRow, publishedRow } from '../support/results.mjs'

const rowsOf = async (rows) => readRows(await snapshotOf({ 'rows.json': JSON.stringify(rows) }), ['rows.json'])
const compared = async (own, old) => compareResults(await rowsOf(own), await rowsOf(old))
const BASELINE = [publishedRow(4, 100, 80), publishedRow(16, 300, 40), publishedRow(64, 500, 20)]
const scaled = (ratio, fields) =>
  BASELINE.map(({ conc, metrics }) => jobRow(conc, metrics.tput_per_gpu * ratio, metrics.median_intvty, fields))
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

// The `compare` command.
import { describe, expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { jobRow, publishedRow } from '../support/results.mjs'
import { runCli } from '../support/runner.mjs'

const BASELINE = [publishedRow(4, 100, 80), publishedRow(16, 300, 40), publishedRow(64, 500, 20)]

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

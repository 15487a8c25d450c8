// The `compare` command.
import { describe, expect, test } from 'vitest'
import { Repository } from '../support/repository.mjs'
import { BASELINE, evalRow, jobRow, publishedEvalRow, scaledRun } from '../support/results.mjs'
import { runCli } from '../support/runner.mjs'

const rowWithNaN = JSON.stringify(jobRow(4, 112, 80), null, 1).replace('{', '{"std": NaN, "note": "NaN",')

describe.concurrent('compare', () => {
  const { dir } = new Repository().write({
    'run/one.JSON': `\ufeff${rowWithNaN.replaceAll('\n', '\r\n')}`,
    'run/rest.json': JSON.stringify([
      jobRow(8, 1, 1, { num_requests_successful: 0 }),
      jobRow(8, 1, 1, { isl: undefined }),
      evalRow(0.94),
    ]),
    'run/log.txt': 'no JSON',
    'old.json': JSON.stringify([...BASELINE, publishedEvalRow(0.95), 5]),
    'slow.json': JSON.stringify(scaledRun(0.5)),
    'unusable.json': '[{}]',
    'cut.json': '[\n{"hw" 1}',
    'one-point.json': JSON.stringify(jobRow(4, 100, 80)),
    'deep.json': JSON.stringify(jobRow(4, 100, 80)).replace(
      '{',
      `{"deep": ${'['.repeat(50_000)}${']'.repeat(50_000)},`,
    ),
    'gate.yaml': 'rules: { slower-curve: error, lost-points: error, unusable-results: off }\n',
  })
  const compare = (results, ...args) => runCli(dir, 'compare', results, '--baseline', 'old.json', ...args)

  test('prints JSON', async () => {
    const setup = { model: 'heron', hardware: 'h200', framework: 'vllm', precision: 'fp8' }
    const changes = { change: 1.12, 'interactivity-change': 1, 'frontier-change': null, 'lost-points': 2 }
    expect(JSON.parse((await compare('run', '--format', 'json')).stdout)).toMatchObject({
      curves: [{ ...setup, length: '8k1k', verdict: 'faster', ...changes }],
      evals: [{ ...setup, task: 'gsm8k', score: 0.94, baseline: 0.95, verdict: 'same' }],
      skipped: 3,
    })
  })

  test('prints text, and warns', async () => {
    const { code, stdout, stderr } = await compare('run')
    expect(code).toBe(0)
    expect(stderr.trimEnd().split('\n')).toEqual([
      expect.stringMatching(/^warning: .*\[lost-points\]$/),
      expect.stringMatching(/^warning: .* 1 row in which no request succeeded.*\[unusable-results\]$/),
      expect.stringMatching(/^warning: .* 1 row without a usable `isl`.*\[unusable-results\]$/),
    ])
    expect(stdout).toContain('faster, throughput +12% and interactivity 0.0% at 1 point; lacks 2 of 3 published points')
    expect(stdout).toContain('1 in which no request succeeded; 1 without a usable `isl`')
    expect(stdout).toContain('Left out 1 row of the baseline: a row in another form')
    expect(stdout).toMatch(/tp8 c4 +112 +100 +\+12%.*tp8 c64 +missing +500.*gsm8k heron/s)
  })

  test('fails on a rule that the settings raise to an error, and still prints', async () => {
    expect(await compare('slow.json')).toMatchObject({ code: 0 })
    expect(await compare('slow.json', '--settings', 'gate.yaml')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('1 slower'),
      stderr: expect.stringMatching(/^error: .*\[slower-curve\]/),
    })
  })

  test.each([
    [[], { code: 1, lost: 2 }],
    [['--append-only'], { code: 0, lost: 0 }],
    [['--trim-conc'], { code: 0, lost: 2 }],
  ])('with lost-points as an error, a run that lacks points and the flags %j give %j', async (flags, expected) => {
    const { code, stdout } = await compare('one-point.json', '--settings', 'gate.yaml', '--format', 'json', ...flags)
    expect({ code, lost: JSON.parse(stdout).curves[0]['lost-points'] }).toEqual(expected)
  })

  test('reads a row with a field that is nested very deeply', async () => {
    expect(await compare('deep.json')).toMatchObject({ code: 0, stdout: expect.stringContaining('1 same') })
  })

  test.each([
    ['cut.json', 'cut.json:2: error: The file is not JSON'],
    ['absent', 'no such file or folder'],
    ['unusable.json', 'error: The results hold no row that can be used'],
  ])('refuses %s', async (path, words) => {
    const refusal = { code: 1, stderr: expect.stringContaining(words) }
    expect(await compare(path, '--settings', 'gate.yaml')).toMatchObject(refusal)
  })
})

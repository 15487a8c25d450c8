// Video benchmarks, in the recipe layout.
import { expect, test } from 'vitest'
import { CHANGELOG, KEYS, runAll, SAMPLE, VIDEO } from '../support/recipe-layout.mjs'
import { masterEdit, planEdits, planKeys } from '../support/recipe-layout-plans.mjs'
import { runCli } from '../support/runner.mjs'
import { addEntry } from '../support/sample.mjs'
import { sampleWith } from '../support/scenarios.mjs'

test('a row is one job', async () => {
  const { jobs, names } = await planKeys(VIDEO)
  expect(names).toEqual([`${VIDEO} video g4 c1-2`, `${VIDEO} video g2 c1`])
  expect(jobs[0]).toMatchObject({
    kind: 'video',
    gpus: 4,
    spec: 'clips.v2.yaml',
    set: 'short',
    'conc-list': [2, 1],
    'exp-name': 'lark_video_clips.v2_short_g4',
    'scenario-type': 'video-generation',
    'spec-decoding': 'none',
    disagg: false,
    'dp-attn': false,
    'run-eval': false,
  })
  expect(jobs[0]).not.toHaveProperty('conc')
})

test('trimming keeps its lowest concurrency, and it has no evals', async () => {
  const { jobs } = await planKeys(VIDEO, {}, { args: ['--trim-conc', '--all-evals'] })
  expect(jobs.map((job) => job['conc-list'])).toEqual([[1], [1]])
})

test('new points run without an entry', async () => {
  expect(await planEdits(masterEdit('sglang:v3.0', 'sglang:v3.1'))).toMatchObject({
    keys: [VIDEO],
    jobs: { length: 2 },
  })
})

test('a pattern skips video keys, unless the entry names their type', async () => {
  const keysRunBy = async (changelog) =>
    new Set((await planEdits({ [CHANGELOG]: changelog })).names.map((name) => name.split(' ')[0]))
  expect(await keysRunBy(addEntry('*'))).toEqual(new Set(Object.keys(KEYS).filter((key) => key !== VIDEO)))
  expect(await keysRunBy(runAll('*'))).toEqual(new Set(Object.keys(KEYS)))
})

test('a video key that a pattern skips still runs for its new points', async () => {
  const { names } = await planEdits({ ...masterEdit('[2, 1]', '[2, 1, 4]'), [CHANGELOG]: addEntry('*') })
  expect(names).toContain(`${VIDEO} video g4 c1-4`)
})

test('a pattern that matches only video keys gets a warning', async () => {
  const { findings } = await planEdits({ [CHANGELOG]: addEntry('lark-*') })
  expect(findings).toMatchObject([{ rule: 'empty-entry', message: 'The entry for `lark-*` yields no job.' }])
})

test.each([
  ['missing-field', 'video-generation', { [CHANGELOG]: addEntry(VIDEO) }],
  ['missing-field', VIDEO, { [CHANGELOG]: addEntry(['*', VIDEO]) }],
  [
    'append-only',
    'cannot run video',
    {
      ...masterEdit('[2, 1]', '[2, 1, 4]'),
      [CHANGELOG]: addEntry(VIDEO, { more: ['scenario-type: [video-generation]', 'append-only: true'] }),
    },
  ],
  [
    'conflicting-fields',
    'multi-node',
    masterEdit('multinode: false\n  srt-recipe-dir: lark', 'multinode: true\n  srt-recipe-dir: lark'),
  ],
  ['unknown-field', 'A video row has', masterEdit('gpus: 4', 'gpus: 4, tp: 4')],
])('error %s: %s', async (rule, words, edits) => {
  expect(await planEdits(edits)).toMatchObject({ code: 1, rules: [rule], stderr: expect.stringContaining(words) })
})

test('the command line runs it only by name, and changelog add names it', async () => {
  const repository = sampleWith({}, SAMPLE)
  const jobsFor = (...args) => runCli(repository.dir, 'test-config', '--config-keys', VIDEO, ...args)
  expect(await jobsFor()).toMatchObject({
    stdout: '[]\n',
    stderr: expect.stringContaining('--scenario-type video-generation'),
  })
  expect(JSON.parse((await jobsFor('--scenario-type', 'video-generation')).stdout)).toHaveLength(2)
  await runCli(
    repository.write(masterEdit('sglang:v3.0', 'sglang:v3.1')).dir,
    'changelog',
    'add',
    '--description',
    'Bump',
  )
  expect((await runCli(repository.dir, 'plan')).stdout).toContain(
    '2 benchmarks for 1 key, selected by a new changelog entry',
  )
})

// The rules that look at a config key or at the changelog entry that describes it.
import { expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  replace,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'

const NO_SCRIPTS = { [SETTINGS]: 'rules: { missing-script: off }' }

/** Each finding as `rule:line`, after one replacement in a master file. */
async function findingsAfter(file, from, to) {
  const { findings } = await validationOf({ ...NO_SCRIPTS, [file]: replace(from, to) })
  return findings.map(({ rule, line }) => `${rule}:${line}`)
}

test.each([
  ['precision: fp4', 'precision: fp8', ['name-mismatch:5']],
  ['runner: mi355x', 'runner: h200', ['name-mismatch:7']],
  ['framework: sglang', 'framework: vllm', ['name-mismatch:6']],
  ['model-prefix: wren', 'model-prefix: lark', ['name-mismatch:4']],
  ['wren-8b', 'wren-8b-FP8', ['name-mismatch:3']],
  ['wren-8b', 'wren-8b-MXFP4', []],
  ['framework: sglang', 'framework: dynamo-sglang', []],
  [OTHER, `${OTHER}-mtp`, ['mtp-mismatch:14']],
  ['example/sglang:v3.0', 'nvcr.io/nvidia/sglang:1', ['image-mismatch:2']],
  ['v3.0', 'v3-cu130', ['image-mismatch:2']],
  ['v3.0', 'v3-rocm7-mi30x', ['image-mismatch:2']],
  ['v3.0', 'v3-arm64', ['image-mismatch:2']],
  ['example/sglang:v3.0', 'sha256:0123abcd', ['image-mismatch:2']],
  ['example/sglang:v3.0', 'TBD', ['image-mismatch:2']],
  ['example/sglang:v3.0', '/data/sglang.sqsh', ['image-mismatch:2']],
  ['example/sglang:v3.0', 'rocm7.2_ubuntu24.04', ['image-mismatch:2']],
  ['example/sglang:v3.0', 'sglang:v3.0', []],
  ['v3.0', 'v3-rocm7-mi35x', []],
  ['example/sglang:v3.0', 'vllm/vllm-openai-rocm:v1', []],
  ['example/sglang:v3.0', 'https://example.com/sglang.sqsh', []],
])('on AMD, %s as %s gives %j', async (from, to, expected) => {
  expect(await findingsAfter(OTHER_MASTER, from, to)).toEqual(expected)
})

test.each([
  ['vllm:v1.0', 'vllm:v1-rocm', ['image-mismatch:2']],
  ['dynamo:v2.0', 'dynamo:v2-x86', ['image-mismatch:21']],
  ['dynamo:v2.0', 'dynamo:v2-aarch64', []],
  ['num-worker: 2,', 'additional-settings: [DECODE_MTP_SIZE=2], num-worker: 2,', ['mtp-mismatch:35']],
  ['num-worker: 2,', 'additional-settings: [DECODE_MTP_SIZE=0], num-worker: 2,', []],
  ['runner: h200', 'runner: h200-west', []],
])('on NVIDIA, %s as %s gives %j', async (from, to, expected) => {
  expect(await findingsAfter(MASTER, from, to)).toEqual(expected)
})

test.each([
  ['Move to example/vllm:v1.2', ['described-image']],
  ['Move to example/vllm:v1.1', []],
  ['Move from example/vllm:v1.0 to v1.1', []],
  ['Match other/vllm-image:v9', []],
])('the description %j gives %j', async (description, rules) => {
  const edits = { [MASTER]: replace('vllm:v1.0', 'vllm:v1.1'), [CHANGELOG]: addEntry(SINGLE, { description }) }
  expect((await planOf(edits)).rules).toEqual(rules)
})

test('a key that has errors still has its name and image checked', async () => {
  const edits = {
    [OTHER_MASTER]: (text) =>
      text.replace('runner: mi355x', 'runner: h200').replace('v3.0', 'v3-rocm').replace('tp: 1', 'tp: 0'),
  }
  const expected = ['invalid-value', 'name-mismatch', 'image-mismatch']
  expect((await planOf(edits)).rules).toEqual(expected)
  expect((await validationOf(edits)).rules).toEqual(expected)
})

test("new keys that spell a model prefix differently are told the base's spelling, however many they are", async () => {
  const keyWith = (prefix, suffix = '') =>
    KEYS[OTHER].replace(OTHER, OTHER + suffix).replace(/(?<=^|prefix: )wren/g, prefix)
  const base = { [OTHER_MASTER]: keyWith('wren2.5') }
  const mismatchesAfter = async (text) =>
    (await planOf({ [OTHER_MASTER]: text }, { base })).findings.filter(({ rule }) => rule === 'name-mismatch')

  const added = await mismatchesAfter(keyWith('wren2.5') + keyWith('wren25', '-a') + keyWith('wren25', '-b'))
  expect(added.map(({ key }) => key)).toEqual(['wren25-fp4-mi355x-sglang-a', 'wren25-fp4-mi355x-sglang-b'])
  expect(added[0].message).toContain('other keys write `wren2.5`')
  expect(await mismatchesAfter(keyWith('wren25'))).toEqual([])
})

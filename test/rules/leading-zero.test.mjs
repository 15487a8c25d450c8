import { expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, MULTI, OTHER_MASTER, POLICY, RUNNERS, replace, SETTINGS } from '../support/sample.mjs'

const RECIPE_FILE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
const leadingZeros = ({ findings }) => findings.filter(({ rule }) => rule === 'leading-zero')

test.each([
  [OTHER_MASTER, replace('[16, 64]', '[512, 1,024]'), '`024` starts with a zero, so YAML reads it in octal, as 20.'],
  [OTHER_MASTER, replace('[16, 64]', '[2,048]'), '`048` starts with a zero, so YAML reads it as text.'],
  [OTHER_MASTER, replace('[16, 64]', '[1,000]'), '`000`'],
  [RUNNERS, replace('gpus-per-node: 8', 'gpus-per-node: 010'), '`010`'],
  [SETTINGS, 'max-jobs: 0100\n', '`0100`'],
  ['configs/ci-priority.yaml', POLICY.replace('push: 2.0', 'push: 010'), '`010`'],
  [CHANGELOG, addEntry(MULTI, { more: ['eval-min-prefill-ep: 010'] }), '`010`'],
  [RECIPE_FILE, (text) => `${text}  nodes: 010\n`, '`010`'],
  [RECIPE_FILE, (text) => `${text}  nodes: 010 # one rack\n  gpus: 4\n`, '`010`'],
  [RECIPE_FILE, (text) => `${text}  nodes: { prefill: 010 }\n`, '`010`'],
])('finds one in %s', async (file, edit, message) => {
  const expected = [{ file, message: expect.stringContaining(message) }]
  expect(leadingZeros(await planOf({ [file]: edit }))).toMatchObject(expected)
  expect(leadingZeros(await validationOf({ [file]: edit }))).toMatchObject(expected)
})

test.each(['a: 0', 'a: 0.5', 'a: "010"', 'a: !!str 010', 'a: 04:00:00', '010: a', 'a: b 010 # 010'])(
  'passes %j',
  async (line) => {
    expect(leadingZeros(await planOf({ [RECIPE_FILE]: (text) => `${text}  ${line}\n` }))).toEqual([])
  },
)

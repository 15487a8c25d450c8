// "Since the last push": what one push changed in the plan, without what the base branch brought in.
import { expect, test } from 'vitest'
import { compareSnapshots } from '../../src/revisions/snapshot.ts'
import { planOf, snapshotOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  edited,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SCRIPT,
  SINGLE,
} from '../support/sample.mjs'

const RECIPE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
const LAUNCHER = 'runners/launch_h200-east.sh'
const FILES = { ...SAMPLE, [LAUNCHER]: 'git clone --branch v1 repo\n\nsrun --time 60\n' }
const NOTHING = 'no key, point or launch file changed.'

const compare = async (base, head) => compareSnapshots(await snapshotOf(base), await snapshotOf(head))

/** The pull request makes the edits `first`. Then the base gets `main`, and a push merges that and adds `push`. */
async function sinceLastPush({ first = {}, main = {}, push = {} }) {
  const newBase = edited(FILES, main)
  const head = edited(edited(newBase, first), push)
  const pushes = Promise.resolve({
    previousSha: 'abcdef0123',
    previous: await compare(FILES, edited(FILES, first)),
    current: await compare(newBase, head),
  })
  const removed = Object.fromEntries(Object.keys(newBase).map((path) => [path, null]))
  const { markdown } = await planOf(
    { ...removed, ...head },
    { files: newBase, reviewReads: { pushes, reopenChange: async () => (await pushes).current } },
  )
  return /\*\*Since the last push\*\* \(`abcdef0`\):\s+(.*?)\n\n/s.exec(markdown)?.[1]
}

const newImage = { [MASTER]: replace('vllm:v1.0', 'vllm:v2.0') }
const entry = { [CHANGELOG]: addEntry(SINGLE) }
const newKey = (text) => text + KEYS[OTHER].replace(OTHER, 'wren-new')

test.each([
  [
    'an image',
    { first: newImage, push: { [MASTER]: replace('v2.0', 'v3.0') } },
    `\`${SINGLE}\`: image \`example/vllm:v2.0\` → \`v3.0\`.`,
  ],
  [
    'points',
    { first: newImage, push: { [MASTER]: replace('conc-end: 16', 'conc-end: 32') } },
    `\`${SINGLE}\`: 1 point added; \`conc-end\`: \`16\` → \`32\` on \`1k1k tp4\`.`,
  ],
  [
    'a new key',
    { push: { [OTHER_MASTER]: newKey } },
    '`wren-new`: new key with 2 points, `example/wren-8b` on `example/sglang:v3.0`.',
  ],
  [
    'a new key that goes again',
    { first: { [OTHER_MASTER]: newKey }, push: { [OTHER_MASTER]: KEYS[OTHER] } },
    '`wren-new`: removed.',
  ],
  [
    'an entry',
    { push: { [CHANGELOG]: addEntry([SINGLE, AGENTIC]) } },
    `\`${SINGLE}\` and \`${AGENTIC}\`: now in the plan.`,
  ],
  [
    'an entry that goes again',
    { first: entry, push: { [CHANGELOG]: SAMPLE[CHANGELOG] } },
    `\`${SINGLE}\`: no longer in the plan.`,
  ],
  [
    "an entry's option",
    { first: entry, push: { [CHANGELOG]: (text) => `${text}  evals-only: true\n` } },
    `\`${SINGLE}\`: \`evals-only\`: not set → \`true\`.`,
  ],
  [
    'a key whose error is fixed',
    { first: { [MASTER]: replace('tp: 4,', 'tp: x,') }, push: { [MASTER]: replace('tp: x', 'tp: 2') } },
    `\`${SINGLE}\`: errors fixed.`,
  ],
  [
    'a flag that goes back to what the base has',
    { first: { [SCRIPT]: replace('0.90', '0.95') }, push: { [SCRIPT]: SAMPLE[SCRIPT] } },
    '`heron_fp8_h200.sh` changed: `--gpu-memory-utilization`: `0.95` → `0.90`.',
  ],
  [
    'a recipe file',
    { push: { [RECIPE]: replace('1p2d-fast', 'quick') } },
    '`1p2d.yaml` changed: `name`: `1p2d-fast` → `quick`.',
  ],
  ['a variant that no key uses', { push: { [RECIPE]: (text) => `${text}override_slow:\n  name: slow\n` } }, NOTHING],
  [
    'a launcher',
    { push: { [LAUNCHER]: replace('v1', 'v2') } },
    '`launch_h200-east.sh` changed: `--branch`: `v1` → `v2`.',
  ],
  ['only a description', { first: entry, push: { [CHANGELOG]: replace('Run it again', 'Run it') } }, NOTHING],
])('a push that changes %s', async (_, story, expected) => {
  expect(await sinceLastPush(story)).toBe(expected)
})

const busyPull = {
  ...newImage,
  [SCRIPT]: replace('0.90', '0.95'),
  [LAUNCHER]: replace('v1', 'v2'),
  [CHANGELOG]: addEntry([SINGLE, 'wren-*']),
}
const busyMain = {
  [MASTER]: replace('conc-end: 16', 'conc-end: 64'),
  [OTHER_MASTER]: (text) => newKey(text.replace('v3.0', 'v4.0')),
  [SCRIPT]: replace('LOG_LEVEL=info', 'LOG_LEVEL=warn\nsleep 1'),
  [LAUNCHER]: replace('60', '90'),
  [RECIPE]: replace('1p2d-fast', 'quick'),
}

test('a merge of the base changes nothing, even where the base edited the same keys and files', async () => {
  expect(await sinceLastPush({ first: busyPull, main: busyMain })).toBe(NOTHING)
})

test("a push that also merges the base shows its own edits, starting from the base's values", async () => {
  const push = { [MASTER]: replace('conc-end: 64', 'conc-end: 128'), [SCRIPT]: replace('warn', 'debug') }
  expect((await sinceLastPush({ first: busyPull, main: busyMain, push })).split('\n')).toEqual([
    `- \`${SINGLE}\`: 1 point added; \`conc-end\`: \`64\` → \`128\` on \`1k1k tp4\``,
    '- `heron_fp8_h200.sh` changed: `LOG_LEVEL`: `warn` → `debug`',
  ])
})

test('many changes to one file are a list, whose end is counted', async () => {
  const flags = [...'abcdefgh'].map((letter) => `--${letter}`)
  const text = await sinceLastPush({ push: { [SCRIPT]: replace('0.90', `0.90 ${flags.join(' ')}`) } })
  expect(text.split('\n')).toEqual([
    '- `heron_fp8_h200.sh` changed:',
    ...flags.slice(0, 6).map((flag) => `  - added \`${flag}\``),
    '  - and 2 more',
  ])
})

test('a push may select a key that the base has just added', async () => {
  const story = { main: { [OTHER_MASTER]: newKey }, push: { [CHANGELOG]: addEntry('wren-new') } }
  expect(await sinceLastPush(story)).toBe('`wren-new`: now in the plan.')
})

test('nothing is said if a master file did not parse, since all its keys would look new', async () => {
  const story = { first: { [OTHER_MASTER]: '- [' }, push: { [OTHER_MASTER]: newKey(KEYS[OTHER]) } }
  expect(await sinceLastPush(story)).toBeUndefined()
})

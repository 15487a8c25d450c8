// The rule `partial-curve`: which keys share a curve, and which plans would cut it.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, addEntry, CHANGELOG, KEYS, MASTER, OTHER, OTHER_MASTER, replace } from '../support/sample.mjs'

const SIBLING = `${OTHER}-wide`
const copyOf = (key) => KEYS[key].replace(`${key}:`, `${key}-wide:`)
const siblingKey = copyOf(OTHER).replace('tp: 1, conc-list: [16, 64]', 'tp: 2, conc-list: [128, 256, 512]')
const append = (text) => (old) => `${old}\n${text}`
const WITH_SIBLING = { [OTHER_MASTER]: append(siblingKey) }
const ENTRY = { [CHANGELOG]: addEntry(OTHER) }

async function messagesOf(edits, base, args) {
  const { findings, code } = await planOf(edits, { base, args })
  expect(code).toBe(0)
  return findings.filter(({ rule }) => rule === 'partial-curve').map(({ message }) => message)
}

test.each([
  ['as written', (text) => text],
  ['another name of the precision', replace('precision: fp4', 'precision: mxfp4')],
  ['another cluster, in quotes', replace('runner: mi355x', 'runner: "cluster:mi355x-north" # pinned')],
  ['another checkpoint', replace('example/wren-8b', 'example/wren-8b-v2')],
  ['a value on its own line', replace('model-prefix: wren', 'model-prefix:\n    wren')],
])('names and counts a key on the same curve: %s', async (_, edit) => {
  expect(await messagesOf(ENTRY, { [OTHER_MASTER]: append(edit(siblingKey)) })).toEqual([
    expect.stringMatching(`\`wren mi355x sglang fp4 8k1k\`.* the 3 points of \`${SIBLING}\``),
  ])
})

test.each([
  ['model', replace('model-prefix: wren', 'model-prefix: heron')],
  ['hardware', replace('runner: mi355x', 'runner: h200')],
  ['framework', replace('framework: sglang', 'framework: vllm')],
  ['precision', replace('precision: fp4', 'precision: fp8')],
  ['length', replace('isl: 8192', 'isl: 1024')],
  ['speculation', replace('tp: 2', 'tp: 2, spec-decoding: mtp')],
])('a key with another %s is on another curve', async (_, edit) => {
  expect(await messagesOf(ENTRY, { [OTHER_MASTER]: append(edit(siblingKey)) })).toEqual([])
})

test('on an agentic curve, speculation belongs to the point', async () => {
  const base = { [MASTER]: append(copyOf(AGENTIC).replaceAll('{ tp:', '{ spec-decoding: mtp, tp:')) }
  expect(await messagesOf({ [CHANGELOG]: addEntry(AGENTIC) }, base)).toEqual([
    expect.stringMatching(/`heron h200 vllm fp8 agentic`.* 3 points/),
  ])
})

test.each([
  ['both keys run', { [CHANGELOG]: addEntry([OTHER, SIBLING]) }],
  ['the other key runs because it changed', { ...ENTRY, [OTHER_MASTER]: replace('512]', '512, 1024]') }],
  ['the other key is removed', { ...ENTRY, [OTHER_MASTER]: KEYS[OTHER] }],
  ['only evals run', { [CHANGELOG]: addEntry(OTHER, { more: ['evals-only: true'] }) }],
  [
    'the entry is append-only',
    {
      [CHANGELOG]: addEntry(OTHER, { more: ['append-only: true'] }),
      [OTHER_MASTER]: replace('[16, 64]', '[16, 32, 64]'),
    },
  ],
])('is silent if %s', async (_, edits) => {
  expect(await messagesOf(edits, WITH_SIBLING)).toEqual([])
})

test('a key that runs only evals still loses its points', async () => {
  const entries = (text) => addEntry(SIBLING, { more: ['evals-only: true'] })(addEntry(OTHER)(text))
  expect(await messagesOf({ [CHANGELOG]: entries }, WITH_SIBLING)).toHaveLength(1)
})

test('only points that the base has can be lost', async () => {
  const args = ['--select', 'changelog']
  expect(await messagesOf({ ...ENTRY, ...WITH_SIBLING }, {}, args)).toEqual([])
  const widened = { ...ENTRY, [OTHER_MASTER]: replace('512]', '512, 1024]') }
  expect(await messagesOf(widened, WITH_SIBLING, args)).toEqual([expect.stringContaining('the 3 points')])
})

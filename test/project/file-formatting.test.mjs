// Line ends, byte order marks, quoting and indentation do not change the plan.
import { beforeAll, expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { planOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  POLICY,
  RUNNERS,
  replace,
  SAMPLE,
  SETTINGS,
} from '../support/sample.mjs'
import { chain, NO_CHANGES } from '../support/scenarios.mjs'

// changelog-layout is off: it would rightly report that old entries were reformatted, and has its own tests.
const base = {
  [SETTINGS]: "max-jobs: 500\nrules:\n  lost-evals: error\n  changelog-layout: 'off'\n",
  'configs/ci-priority.yaml': POLICY,
}
const clean = {
  ...base,
  [MASTER]: SAMPLE[MASTER],
  [RUNNERS]: SAMPLE[RUNNERS],
  [CHANGELOG]: addEntry('*')(SAMPLE[CHANGELOG]),
}
const valueIn = (text) => parse(text, { version: '1.1' })
let expected

beforeAll(async () => {
  expected = (await planOf(clean, { base })).jobs
  expect(expected).toHaveLength(21)
})

async function expectSame(edits) {
  expect(await planOf({ ...clean, ...edits }, { base })).toMatchObject({
    jobs: expected,
    changes: NO_CHANGES,
    findings: [],
  })
}

test.each([
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['old Mac line ends', (text) => text.replaceAll('\n', '\r')],
  ['a byte order mark', (text) => `\ufeff${text}`],
  ['--- and ...', (text) => `---\n${text}...\n`],
  ['a %YAML line', (text) => `%YAML 1.1\n---\n${text}`],
  ['a --- at the end', (text) => `${text}---\n`],
  ['trailing spaces and tabs', (text) => text.replaceAll('\n', ' \t \n')],
  ['no final newline', (text) => text.trimEnd()],
  ['the whole file indented', (text) => text.replace(/^(?=.)/gm, '   ')],
  ['comments at column 0', (text) => text.replaceAll('\n', '\n# note: "why & *how\n')],
  ['blank lines everywhere', (text) => text.replaceAll('\n', '\n\n  \n')],
  ['flow style', (text) => stringify(valueIn(text), { collectionStyle: 'flow' })],
  ['JSON, indented with tabs', (text) => JSON.stringify(valueIn(text), null, '\t')],
  [
    'everything quoted',
    (text) =>
      stringify(valueIn(text), (_, value) => (typeof value === 'object' ? value : String(value)), {
        defaultStringType: 'QUOTE_SINGLE',
        indent: 4,
      }),
  ],
])('every file with %s', (_, save) =>
  expectSame(Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, save(text)]))),
)

test.each([
  [
    'no, False and YES',
    chain(
      replace('multinode: false', 'multinode: no'),
      replace('dp-attn: false', 'dp-attn: False'),
      replace('disagg: true', 'disagg: YES'),
    ),
  ],
  [
    'words in capitals',
    chain(replace('kv-offloading: dram', 'kv-offloading: DRAM'), replace('{ tp: 4,', '{ spec-decoding: None, tp: 4,')),
  ],
  [
    'spelled-out defaults and nulls',
    replace('{ tp: 4,', '{ tp: 4, pp: 1, ep: 1, dp-attn: false, router: null, conc-list: ~,'),
  ],
  [
    'a comment at the margin before a value on its own line',
    replace('conc-list: [64, 8]', 'conc-list:\n              -\n#c\n                64\n              - 8'),
  ],
  ['a range as a list', replace('conc-start: 4, conc-end: 48', 'conc-list: [4, 8, 16, 32, 48,]')],
  [
    'numbers with underscores or a point',
    chain(replace('isl: 8192', 'isl: 8_192'), replace('0.8', '.80'), replace('tp: 8,', 'tp: 8.0,')),
  ],
  [
    'anchors and merge keys across keys',
    chain(
      replace('-vllm:\n', '-vllm: &first\n'),
      replace(/-vllm-agentic:\n.*?framework: vllm/s, '-vllm-agentic:\n  <<: *first'),
    ),
  ],
  [
    'a flow list that closes at its key',
    replace('conc-list: [64, 8]', 'conc-list: [\n              64,\n              8\n            ]'),
  ],
])('a master file with %s', (_, save) => expectSame({ [MASTER]: save(SAMPLE[MASTER]) }))

test('a key moved to another file', async () => {
  const plan = await planOf({ [MASTER]: replace(KEYS[MULTI], ''), [OTHER_MASTER]: KEYS[OTHER] + KEYS[MULTI] })
  expect(plan).toMatchObject({ changes: NO_CHANGES, jobs: [], findings: [] })
})

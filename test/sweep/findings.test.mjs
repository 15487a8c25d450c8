// The errors and warnings that a plan reports for bad input, with their file and line.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  entry,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  POLICY,
  RUNNERS,
  replace,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'
import { chain } from '../support/scenarios.mjs'

const withRow = (text) => ({ [OTHER_MASTER]: replace('tp: 1, conc-list: [16, 64]', text) })
const withField = (line) => ({ [OTHER_MASTER]: replace('  multinode: false', `  multinode: false\n  ${line}`) })
const masterEdit = (from, to) => ({ [MASTER]: replace(from, to) })
const appended = (text) => ({ [CHANGELOG]: (old) => old + text })
const ROW = `${OTHER_MASTER}:14`

test.each([
  [
    'duplicate-key',
    `${OTHER_MASTER}:15`,
    'appears twice. See also line 1.',
    { [OTHER_MASTER]: KEYS[OTHER] + KEYS[OTHER] },
  ],
  ['duplicate-key', `${MASTER}:1`, `${OTHER_MASTER}:15`, { [OTHER_MASTER]: KEYS[OTHER] + KEYS[SINGLE] }],
  ['duplicate-key', `${OTHER_MASTER}:9`, 'appears twice. See also line 2.', withField('image: example/sglang:v3.0')],
  ['duplicate-key', `${RUNNERS}:4`, 'appears twice. See also line 3.', { [RUNNERS]: replace('  mi355x:', '  gb200:') }],
  ['unknown-field', ROW, 'Did you mean `dp-attn`', withRow('tp: 1, dp_attn: true, conc-list: [1]')],
  ['unknown-field', ROW, 'Did you mean `conc-list`', withRow('tp: 1, conc_list: [1]')],
  ['unknown-field', ROW, 'Did you mean `ep`', withRow('tp: 1, EP: 2, conc-list: [1]')],
  ['unknown-field', `${OTHER_MASTER}:9`, 'extra-fields', withField('__proto__: { disagg: true }')],
  ['unknown-field', ROW, 'multinode: true', withRow('tp: 1, conc-list: [1], prefill: {}')],
  ['unknown-field', ROW, 'space after the colon', withRow('tp: 1, ep:2, conc-list: [1]')],
  ['unknown-field', ROW, 'A comma ends a value', withRow('tp: 1, conc-start: 1, conc-end: 1,024')],
  ['invalid-value', ROW, '>= 1', withRow('tp: 0, conc-list: [1]')],
  ['invalid-value', ROW, 'a whole number', withRow('tp: true, conc-list: [1]')],
  ['invalid-value', ROW, 'a whole number', withRow('tp: "1.5", conc-list: [1]')],
  ['invalid-value', ROW, 'true or false', withRow('tp: 1, dp-attn: 1, conc-list: [1]')],
  ['invalid-value', ROW, 'empty list', withRow('tp: 1, conc-list: []')],
  ['invalid-value', ROW, '`draft_model`', withRow('tp: 1, conc-list: [1], spec-decoding: eagle')],
  ['invalid-value', ROW, 'in quotes', withRow('tp: 1, conc-list: [1], router: { name: a, version: 0.10 }')],
  ['invalid-value', ROW, 'image:', withRow('tp: 1, conc-list: [1], router: { name: a, version: "image:b" }')],
  [
    'invalid-value',
    `${OTHER_MASTER}:13`,
    'empty list',
    { [OTHER_MASTER]: replace(/search-space:\n.*/, 'search-space: []') },
  ],
  ['invalid-value', `${OTHER_MASTER}:1`, 'without `*`', { [OTHER_MASTER]: replace(OTHER, 'wren-*') }],
  [
    'missing-field',
    `${OTHER_MASTER}:1`,
    '`model` is missing',
    { [OTHER_MASTER]: replace('model: example/wren-8b', 'model:') },
  ],
  [
    'missing-field',
    `${OTHER_MASTER}:9`,
    'no scenario',
    { [OTHER_MASTER]: replace(/fixed-seq-len:.*/s, 'fixed-seq-len: []') },
  ],
  ['missing-field', ROW, '`conc-end` is missing', withRow('tp: 1, conc-start: 4')],
  ['missing-field', `${MASTER}:56`, 'kv-offload-backend', masterEdit('kv-offloading: none', 'kv-offloading: dram')],
  [
    'missing-field',
    `${MASTER}:56`,
    'dram-utilization',
    masterEdit('- dram-utilization: 0.8\n        search', '- search'),
  ],
  ['missing-field', `${MASTER}:35`, '`decode` is missing', masterEdit(/ +decode: \{ num-worker: 2.*\n/, '')],
  ['conflicting-fields', ROW, 'cannot be combined with', withRow('tp: 1, conc-list: [1], conc-start: 4')],
  ['conflicting-fields', ROW, 'is above', withRow('tp: 1, conc-start: 8, conc-end: 4')],
  ['conflicting-fields', ROW, 'does not divide', withRow('tp: 4, dcp-size: 3, conc-list: [1]')],
  ['conflicting-fields', `${OTHER_MASTER}:9`, 'single-node', withField('disagg: true')],
  [
    'conflicting-fields',
    `${MASTER}:35`,
    'Only one worker',
    masterEdit('num-worker: 2,', 'num-worker: 2, hardware: h200,'),
  ],
  [
    'conflicting-fields',
    `${MASTER}:36`,
    'on the config and on a row',
    masterEdit('[64, 8]', '[64, 8]\n            kv-p2p-transfer: mori'),
  ],
  [
    'conflicting-fields',
    `${MASTER}:52`,
    'cluster:<name>',
    masterEdit('runner: cluster:h200-east', '\n\n  runner: h200'),
  ],
  [
    'unsupported-layout',
    `${MASTER}:56`,
    'July 2026',
    masterEdit('kv-offloading: none', 'kv-offloading: none, offloading: cpu'),
  ],
  ['hardware-facts', `${MASTER}:57`, 'cluster:h200-east', { [RUNNERS]: replace(/hardware:.*/s, '') }],
  ['hardware-facts', `${MASTER}:57`, 'do not fit', masterEdit('tp: 4, kv', 'tp: 16, kv')],
  ['tab-indent', `${OTHER_MASTER}:3`, 'tab', { [OTHER_MASTER]: replace('  model:', '\tmodel:') }],
  ['tab-indent', `${OTHER_MASTER}:3`, 'no-break space', { [OTHER_MASTER]: replace('  model:', '\u00a0\u00a0model:') }],
  ['yaml-syntax', `${OTHER_MASTER}:14`, 'is not closed', { [OTHER_MASTER]: replace(/\{ tp.*/, '"open') }],
  [
    'yaml-syntax',
    `${OTHER_MASTER}:5`,
    'not valid YAML',
    { [OTHER_MASTER]: replace('example/sglang:v3.0', '|\n    x\n    \ty\n  a: b: c') },
  ],
  ['yaml-syntax', `${OTHER_MASTER}:2`, 'is not closed', { [OTHER_MASTER]: replace('example/sglang:v3.0', '"x\\"') }],
  ['yaml-syntax', `${OTHER_MASTER}:1`, 'code fence', { [OTHER_MASTER]: `\`\`\`yaml\n${KEYS[OTHER]}\`\`\`\n` }],
  ['yaml-syntax', `${OTHER_MASTER}:3`, 'no-break space', { [OTHER_MASTER]: replace('model: ', 'model:\u00a0') }],
  ['yaml-syntax', `${OTHER_MASTER}:3`, 'full-width colon', { [OTHER_MASTER]: replace('model: ', 'model\uff1a') }],
  ['yaml-syntax', `${OTHER_MASTER}:2`, 'No space follows', { [OTHER_MASTER]: replace('image: ', 'image:') }],
  [
    'conflict-marker',
    `${CHANGELOG}:8`,
    '<<<<<<<',
    appended(`<<<<<<< HEAD\n${entry(MULTI)}=======\n${entry(OTHER)}>>>>>>> main\n`),
  ],
  ['yaml-syntax', `${OTHER_MASTER}:1`, 'UTF-8', { [OTHER_MASTER]: Buffer.from(`\ufeff${KEYS[OTHER]}`, 'utf16le') }],
  ['yaml-syntax', `${OTHER_MASTER}:16`, 'second YAML document', { [OTHER_MASTER]: `${KEYS[OTHER]}---\nmore: {}\n` }],
  ['yaml-syntax', `${CHANGELOG}:7`, 'at the margin', appended(entry(MULTI).replace(/^(?=.)/gm, '    '))],
  ['yaml-syntax', `${CHANGELOG}:8`, 'at the margin', appended(entry(MULTI).replace(/^../gm, ''))],
  ['yaml-syntax', `${CHANGELOG}:8`, 'in quotes', appended(entry('*-vllm').replaceAll('"', ''))],
  ['duplicate-key', `${CHANGELOG}:8`, 'A new entry starts with', appended(entry(MULTI).replace('-', ' '))],
  ['missing-field', `${CHANGELOG}:8`, 'pr-link', appended(entry(MULTI).replace(/ +pr-link.*\n/, ''))],
  [
    'conflicting-fields',
    `${CHANGELOG}:12`,
    'excludes',
    appended(entry(MULTI, { more: ['append-only: true', 'all-evals: true'] })),
  ],
  ['unknown-key', `${CHANGELOG}:8`, `Did you mean \`${MULTI}\``, appended(entry('heron-fp8-gb200-dinamo'))],
  ['unknown-key', `${CHANGELOG}:8`, 'lark-*', appended(entry('lark-*'))],
  [
    'old-entry-changed',
    `${CHANGELOG}:5`,
    "line 5 of the base's `perf-changelog.yaml` was edited",
    { [CHANGELOG]: replace('Add Wren', 'Add wren') },
  ],
  ['old-entry-changed', `${CHANGELOG}:1`, 'was removed', { [CHANGELOG]: null }],
  [
    'invalid-value',
    `${SETTINGS}:2`,
    'Did you mean `unknown-runner`',
    { [SETTINGS]: 'rules:\n  unknown-runners: off\n' },
  ],
  ['invalid-value', `${SETTINGS}:2`, 'cannot be changed', { [SETTINGS]: 'rules:\n  invalid-value: warning\n' }],
  ['invalid-value', `${SETTINGS}:1`, '<= 100000', { [SETTINGS]: 'max-jobs: 100001\n' }],
  ['invalid-value', `${SETTINGS}:1`, 'already get a field', { [SETTINGS]: 'extra-fields: { row: [conc] }\n' }],
  ['unknown-field', `${SETTINGS}:1`, 'Did you mean `max-jobs`', { [SETTINGS]: 'max_jobs: 5\n' }],
  ['missing-file', 'log.yaml:1', 'no such file', { [SETTINGS]: 'changelog-file: log.yaml\n' }],
])('error %s at %s: %s', async (rule, place, words, edits) => {
  const { code, jobs, stderr } = await planOf(edits)
  const lines = stderr.split('\n').filter((line) => line.startsWith(`${place}: error: `) && line.endsWith(`[${rule}]`))
  expect(lines.join('\n') || stderr).toContain(words)
  expect({ code, jobs, isReported: lines.length > 0 }, stderr).toEqual({ code: 1, jobs: [], isReported: true })
})

const withEntry = (edits, key = OTHER, options = {}) => ({ ...edits, [CHANGELOG]: addEntry(key, options) })
const rival = KEYS[OTHER].replace(OTHER, 'wren-rival').replace('[16, 64]', '[128, 256, 512]')

test.each([
  ['no-entry', `${OTHER_MASTER}:1`, '1 new point and no changelog entry', withRow('tp: 1, conc-list: [16, 64, 1]')],
  [
    'no-entry',
    `${OTHER_MASTER}:1`,
    'not benchmarked',
    withEntry(withRow('tp: 1, conc-list: [128]'), OTHER, { more: ['evals-only: true'] }),
  ],
  [
    'missing-kv-transfer',
    `${MASTER}:34`,
    'kv-p2p-transfer',
    withEntry(masterEdit('  kv-p2p-transfer: nixl\n', ''), MULTI),
  ],
  [
    'digest-dropped',
    `${OTHER_MASTER}:2`,
    '@sha256:',
    withEntry({ [OTHER_MASTER]: KEYS[OTHER] }),
    { [OTHER_MASTER]: replace('v3.0', 'v3.0@sha256:ab') },
  ],
  ['duplicate-point', ROW, '`16`', withEntry(withRow('tp: 1, conc-list: [16, 64, 16]'))],
  [
    'unknown-runner',
    `${OTHER_MASTER}:7`,
    'Did you mean `mi355x`',
    withEntry({ [OTHER_MASTER]: replace('runner: mi355x', 'runner: mi355x-b') }),
  ],
  ['unknown-runner', `${OTHER_MASTER}:7`, '`mi355x`', { [RUNNERS]: replace('  mi355x:', '  mi355x-b:') }],
  [
    'unknown-runner',
    `${MASTER}:7`,
    'Did you mean `cluster:h200-east`',
    withEntry(
      { ...masterEdit('runner: h200', 'runner: h200-east'), [RUNNERS]: replace(/h200-east_/g, 'node_') },
      SINGLE,
    ),
  ],
  ['unusual-length', ROW, '4096_1024', withEntry({ [OTHER_MASTER]: replace('8192', '4096') })],
  [
    'empty-entry',
    `${CHANGELOG}:9`,
    'yields no job',
    withEntry({}, OTHER, { more: ['scenario-type: [agentic-coding]'] }),
  ],
  [
    'lost-evals',
    `${OTHER_MASTER}:1`,
    '`wren-rival`',
    withEntry({ [OTHER_MASTER]: KEYS[OTHER] + rival }, [OTHER, 'wren-rival']),
  ],
  [
    'pr-link',
    `${CHANGELOG}:11`,
    'no pull request',
    withEntry({}, OTHER, { link: 'https://github.com/example/bench/pull/XXX' }),
  ],
  [
    'cut-description',
    `${CHANGELOG}:11`,
    '#123',
    appended(`\n${entry(OTHER)}`.replace('["Run it again"]', '\n    - Follow-up to #123')),
  ],
  ['ignored-file', 'configs/new-master.yml:1', 'new-master.yaml', { 'configs/new-master.yml': rival }],
  [
    'unknown-priority-field',
    'configs/ci-priority.yaml:3',
    'Did you mean `adjustments`',
    { 'configs/ci-priority.yaml': POLICY.replace('adjustments', 'adjustment') },
  ],
])('warning %s at %s: %s', async (rule, place, words, edits, base) => {
  const { code, rules, stderr } = await planOf(edits, { base })
  expect({ code, rules }).toEqual({ code: 0, rules: [rule] })
  expect(stderr).toContain(`${place}: warning: `)
  expect(stderr).toContain(words)
})

test('a clean change gets no finding, whatever else is wrong in the repository', async () => {
  const base = { [MASTER]: chain(replace('runner: h200\n', 'runner: nowhere\n'), replace('[64, 8]', '[8, 8]')) }
  const twice = chain(addEntry(OTHER), addEntry(OTHER, { description: 'And more' }), (text) =>
    text.replace('["And more"]', '\n    - And more # a remark'),
  )
  expect((await planOf({ ...withRow('tp: 2, conc-list: [16]'), [CHANGELOG]: twice }, { base })).findings).toEqual([])
})

test('all findings come together, each with its key', async () => {
  const plan = await planOf({
    [MASTER]: chain(
      replace('tp: 4,', 'tp: 0,'),
      replace('conc-end: 48', 'conc-end: 2'),
      replace('dram-utilization: 0.8', 'dram-utilization: 80'),
    ),
    [CHANGELOG]: addEntry('lark'),
  })
  expect(plan.findings.map(({ rule, key }) => [rule, key])).toEqual([
    ['invalid-value', SINGLE],
    ['conflicting-fields', SINGLE],
    ['invalid-value', AGENTIC],
    ['unknown-key', undefined],
  ])
})

// Which script or recipe file a job runs, and which keys an edit to it selects.
import { describe, expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  MASTER,
  MULTI,
  OTHER,
  replace,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SHOWCASE,
  SINGLE,
} from '../support/sample.mjs'

const moved = (from, to) => ({ [from]: null, [to]: SAMPLE[from] })

test('a script directly in single_node/ serves only where there is no fixed_seq_len/', async () => {
  const edits = { ...moved(SCRIPT, SCRIPT.replace('fixed_seq_len/', '')), [CHANGELOG]: addEntry(SINGLE) }
  expect((await planOf(edits)).rules).toEqual(['missing-script'])
  expect(
    (await planOf(edits, { base: { [SCRIPT.replace('heron_fp8_h200', 'wren_fp4_mi355x')]: null } })).rules,
  ).toEqual([])
})
const touch = (text) => `${text}sleep 1\n`

describe('launch files', () => {
  const specific = SCRIPT.replace('.sh', '_vllm.sh')
  const recipe = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
  const run = { [CHANGELOG]: addEntry(SINGLE) }
  const SCRIPTS = { args: ['--select', 'scripts'] }

  test.each([
    [[SINGLE], { [SCRIPT]: touch }],
    [[SINGLE], { [specific]: 'new' }],
    [[MULTI], { [recipe]: replace('1p2d-fast', 'faster') }],
    [[], { 'benchmarks/multi_node/srt-slurm-recipes/other/1p2d.yaml': 'name: same' }],
    [[], { 'benchmarks/benchmark_lib.sh': 'shared', 'runners/launch_h200-east.sh': 'shared' }],
    [[], { [SCRIPT]: null, [specific]: SAMPLE[SCRIPT] }],
  ])('select: scripts picks %j for case %#', async (keys, edits) => {
    expect(await planOf(edits, SCRIPTS)).toMatchObject({ 'config-keys': keys, findings: [] })
  })

  test('the settings name other scripts', async () => {
    const base = { [SETTINGS]: 'launch-files:\n  single-node: launch/{framework}.sh\n', 'launch/sglang.sh': 'old\n' }
    expect((await planOf({ 'launch/sglang.sh': touch }, { base, ...SCRIPTS })).keys).toEqual([OTHER])
  })

  test.each([
    ['missing-script', `Tried \`${specific}\` and \`${SCRIPT}\``, { ...run, [SCRIPT]: null }],
    ['missing-script', 'heron_fp8_h200_mtp.sh', { ...run, [MASTER]: replace('tp: 4,', 'tp: 4, spec-decoding: mtp,') }],
    [
      'missing-script',
      'heron_fp8_h200_trt.sh',
      { ...run, [MASTER]: replace('framework: vllm', 'framework: trt') },
      { [SETTINGS]: 'rules: { name-mismatch: off }' },
    ],
    ['missing-script', `\`${recipe}\` is gone`, { [recipe]: null }],
    ['shadowed-script', `\`${specific}\` is more specific`, { ...run, [SCRIPT]: touch }, { [specific]: 'x' }],
    ['unread-variable', 'DP_ATTENTION', { ...run, [MASTER]: replace('tp: 4,', 'tp: 4, dp-attn: true,') }],
    ['launch-file-not-run', `no job runs for \`${SINGLE}\``, { [SCRIPT]: touch }],
  ])('%s: %s', async (rule, words, edits, base) => {
    expect((await planOf(edits, { base })).findings).toMatchObject([
      { rule, level: 'warning', message: expect.stringContaining(words) },
    ])
  })

  test('a recipe file of another repository, and a repository with no benchmarks/, get no warning', async () => {
    expect((await planOf({ [CHANGELOG]: addEntry(MULTI) }, { base: { [recipe]: null } })).findings).toEqual([])
    const base = Object.fromEntries(
      Object.keys(SAMPLE)
        .filter((path) => path.startsWith('benchmarks/'))
        .map((path) => [path, null]),
    )
    expect((await planOf({ [MASTER]: SHOWCASE[MASTER], ...run }, { base })).findings).toEqual([])
  })
})

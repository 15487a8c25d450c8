// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
// The rules that look for mistakes in benchmark scripts.
import { describe, expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import { AGENTIC, addEntry, CHANGELOG, MASTER, replace, SCRIPT, SINGLE } from '../support/sample.mjs'

const LIBRARY = 'source "$(dirname "$0")/../../benchmark_lib.sh"'
const SURROUNDINGS = {
  '.github/workflows/benchmark.yml': 'env:\n  MODEL: x\n  TP: x\n  CONC: x\n',
  'runners/launch_h200-east.sh': 'export PORT=8000\n',
  'runners/launch_mi355x-north.sh': 'export AMD_ONLY=1\n',
  'benchmarks/benchmark_lib.sh': 'read -r FROM_LIBRARY\n',
}

/** Each finding as `rule:line`, for a script that a new entry runs. */
async function findingsIn(script, more = {}) {
  const { findings } = await planOf(
    { [SCRIPT]: script, [CHANGELOG]: addEntry(SINGLE), ...more },
    { base: SURROUNDINGS },
  )
  return findings.map(({ rule, line }) => `${rule}:${line}`)
}

function testRule(rule, fires, silent) {
  describe(rule, () => {
    test.each(fires)('points at line %i of %j', async (line, script) => {
      expect(await findingsIn(script)).toEqual([`${rule}:${line}`])
    })
    test.each(silent)('passes %j', async (script) => {
      expect(await findingsIn(script)).toEqual([])
    })
  })
}

testRule(
  'shell-syntax',
  [
    [2, 'serve\nfi\n'],
    [1, 'cat > a.yml <<END\na: 1\n  END\nserve\n'],
    [1, 'serve "open\n--flag $NOWHERE\n'],
    [2, 'if true; then\n<<<<<<< HEAD\nserve\n=======\n>>>>>>> main\nfi\n'],
    [1, 'serve --a 1 \\\r\n  --b 2\r\n'],
    [2, 'serve\nserve\r\n'],
    [1, '#!/bin/bash\rserve\r'],
    [1, '\ufeff#!/bin/bash\nserve\n'],
    [1, Buffer.from('\ufeffserve\n', 'utf16le')],
    [1, ''],
    [1, '#!/bin/bash\n\n# serve\n'],
    [1, 'serve --a\u00a01\n'],
    [2, 'serve \\\n\u00a0\u00a0--a "$TP"\n'],
    [2, 'ARGS=(\n  --a\u00a0"$TP"\n)\n'],
    [2, 'serve\n\u00a0\n'],
    [1, 'serve --a \u201cb\u201d\n'],
    [1, 'serve \u2013max-len 1\n'],
    [2, 'serve\n-MAX_LEN=1\n+MAX_LEN=2\nserve $MAX_LEN\n'],
    [1, '+export A=1\n'],
    [1, '@@ -1,2 +1,2 @@\nserve\n'],
    [2, 'serve \\\n+  --a 1 \\\n  --b 2\n'],
    [1, '+if true; then\n  serve\nfi\n'],
    [1, '```bash\nserve\n```\n'],
  ],
  [
    '#!/usr/bin/env python3\nprint("a" if b else (c))\n',
    `fi\n${'#'.repeat(256 * 1024)}`,
    'exit\nfi\0\n',
    'serve --a "b\u00a0c" \'\u201cd\u201d\' # e\u00a0f\necho g\u00a0h\n',
    'cat > a.diff <<END\n@@ -1 +1 @@\n-OLD=1\n+NEW=1\u00a0\nEND\n',
    'date \\\n+%s\npython3 \\\n- <<END\nEND\n',
  ],
)

// The sample's rows have 4 and 8 GPUs.
testRule(
  'gpu-count',
  [
    [1, 'vllm serve --tensor-parallel-size "$TP" --data-parallel-size 2\n'],
    [2, 'vllm serve -tp 1 \\\n  --data-parallel-size=8\n'],
    [2, 'DP=2\nARGS=(--tp-size=${TP} --dp-size "$DP")\nserve "${ARGS[@]}"\n'],
    [1, 'vllm serve --tensor-parallel-size 4 --data-parallel-size 2\n'],
    [2, 'SIZE=4\nvllm serve --tensor-parallel-size $SIZE --data-parallel-size 2\n'],
    [1, 'serve --tp 4 --dp 2\nmeasure --tp $TP\n'],
    [2, 'DP=${DP:-2}\nserve --tp $TP --dp $DP\n'],
    [2, ': "${DP:=2}"\nserve --tp "${TP:-1}" --dp $DP\n'],
    [2, 'TP=${TP:-1}\nserve --tp $TP --dp "${DP:-2}"\n'],
    [2, 'ARGS="--tp $TP\n  --dp=2"\nserve $ARGS\n'],
    [1, 'bash -c "serve --tp $TP --dp 2"\n'],
  ],
  [
    'serve --tp $TP --dp ${EP_SIZE:-2}\n',
    'serve --tp $TP --dp ${PORT:-2}\n',
    'SIZE=1\nDP=${SIZE:-2}\nserve --tp $TP --dp $DP\n',
    'UNUSED="--tp $TP --dp 2"\nserve\n',
    'echo "Try --tp $TP --dp 2"\n',
    'ARGS="--tp $TP --dp 2 --enable-dp-attention"\nserve $ARGS\n',
    'serve --tp $TP ${WIDE:+ --dp 2 }\n',
    'vllm serve --tensor-parallel-size "$TP" --data-parallel-size 1\n',
    'vllm serve --tensor-parallel-size 1 --data-parallel-size "$TP"\n',
    'vllm serve --tensor-parallel-size 1 --data-parallel-size 4\n',
    'vllm serve --tensor-parallel-size $((TP / 2)) --data-parallel-size 2\n',
    'serve --tp "$TP" --dp 4 --enable-dp-attention\n',
    'if [ "$TP" = 8 ]; then\n  ARGS=(--data-parallel-size 8)\nfi\n',
    'DP=8\n[ "$TP" = 4 ] && DP=4\nserve --data-parallel-size $DP\n',
  ],
)

testRule(
  'lost-continuation',
  [
    [1, 'serve --a 1 \\ \n  --b 2\n'],
    [1, 'serve --a 1 \\ # why\n  --b 2\n'],
    [2, 'ARGS=(\n  --a 1 \\ \n  --b 2\n)\n'],
    [3, 'serve --a 1 \\\n  # --old 1 \\\n  --b 2\n'],
    [2, 'serve --a 1\n  --b 2\n'],
  ],
  ['case $1 in\n  --fast) serve ;;\nesac\n', 'cd my\\ folder\n', 'echo "a \\ \n b"\n'],
)

testRule(
  'unset-variable',
  [
    [2, 'serve $TP\nserve $MAX_LEN $MAX_LEN\n'],
    [1, 'check_env_vars TP MAX_LEN\n'],
    [1, 'serve $AMD_ONLY\n'],
    [2, `${LIBRARY}\nserve $MAX_LEN\n`],
  ],
  [
    'serve $TP $PORT\n',
    'MAX_LEN=1\nserve $MAX_LEN\n',
    'serve ${MAX_LEN:-1} $MAX_LEN\n',
    '[ -n "$MAX_LEN" ] && serve $MAX_LEN\n',
    '[[ -z $MAX_LEN ]] || serve $MAX_LEN\n',
    'serve $HOME $1 $SLURM_JOB_ID $HF_TOKEN $ROCR_VISIBLE_DEVICES\n',
    `${LIBRARY}\nserve $FROM_LIBRARY\n`,
    'source /opt/setup.sh\nserve $MAX_LEN\n',
    'for n in 1 2; do serve $n; done\n',
  ],
)

test('unset-variable: outside single-node scripts, only a private name counts', async () => {
  const { findings } = await planOf(
    { 'benchmarks/multi_node/job.sh': 'serve $MAX_LEN $_PORT\n' },
    { base: SURROUNDINGS },
  )
  expect(findings).toMatchObject([{ rule: 'unset-variable', message: expect.stringContaining('`_PORT`') }])
})

testRule(
  'missing-path',
  [
    [1, 'source "$(dirname "$0")/../benchmark_lib.sh"\n'],
    [2, 'serve\nbash "$(dirname "${BASH_SOURCE[0]}")/warm.sh"\n'],
    [2, 'HERE="$(cd "$(dirname "$0")" && pwd)"\npython3 "$HERE/warm.py"\n'],
  ],
  [LIBRARY, 'if [ -f "$(dirname "$0")/local.sh" ]; then . "$(dirname "$0")/local.sh"; fi\n'],
)

testRule(
  'flag-twice',
  [
    [3, 'serve --max-len 1 \\\n --tp 8 \\\n --max-len=2\n'],
    [1, 'serve --max-len=1 --max-len=2\n'],
    [2, 'ARGS=(--tp 8)\nserve --tp 4 "${ARGS[@]}"\n'],
  ],
  [
    'srun --env A=1 --env B=2\n',
    'serve --eager --port 1 --eager\n',
    'ARGS=(--eager)\nserve --eager --port 1 "${ARGS[@]}"\n',
    'ARGS=()\nif true; then ARGS=(--tp 8); fi\nserve --tp 4 "${ARGS[@]}"\n',
    'serve --tp 4\nserve --tp 8\n',
    'srun --port 1 python3 serve.py --port 2\n',
  ],
)

testRule(
  'invalid-json',
  [
    [1, `serve --config '{\\"a\\": 1}'\n`],
    [1, `serve --config='{"a": 1,}'\n`],
    [1, `CONFIG='{"a": 1 "b": 2}'\nserve --config "$CONFIG"\n`],
  ],
  [`serve --config '{"a": [1]}'\n`, 'serve --config "{\\"a\\": $TP}"\n', 'serve --config "{\\"a\\": 1 $CONC}"\n'],
)

describe('a script for speculative decoding', () => {
  const path = SCRIPT.replace('.sh', '_mtp.sh')
  const mtp = (script) => ({ [path]: script, [MASTER]: replace('tp: 4,', 'tp: 4, spec-decoding: mtp,') })
  const SERVER = 'vllm serve --speculative-config x\n'

  test.each([
    [`${SERVER}run_benchmark_serving --model x\n`, ['missing-chat-template:2']],
    [`${SERVER}run_benchmark_serving --use-chat-template\n`, []],
    [`${SERVER}run_benchmark_serving --dsv4\n`, []],
    ['sleep 1\nvllm serve --tp 8\n', ['mtp-mismatch:2']],
    ['bash /opt/other.sh\n', []],
    ['echo "MTP only supports TP=8"\nvllm serve --tp 8\n', ['mtp-mismatch:2']],
  ])('%j gives %j', async (script, expected) => {
    expect(await findingsIn('serve\n', mtp(script))).toEqual(expected)
  })

  test('an agentic one needs no chat template', async () => {
    const edits = { 'benchmarks/single_node/agentic/heron_fp8_h200_mtp.sh': `${SERVER}run_benchmark_serving\n` }
    expect((await planOf(edits)).rules).toEqual([])
  })
})

describe('acceptance-length', () => {
  const path = 'benchmarks/single_node/agentic/heron_fp8_h200_mtp.sh'
  const plan = (
    script,
    curves = { 'golden_al_distribution/heron_mtp.yaml': 'heron:\n  thinking: { 1: 1.8, 3: 2.5 }\n' },
  ) =>
    planOf(
      {
        [path]: `${script}\nvllm serve --speculative-config x\n`,
        [MASTER]: replace('{ tp: 8, kv-off', '{ tp: 8, spec-decoding: mtp, kv-off'),
        [CHANGELOG]: addEntry(AGENTIC),
      },
      { base: curves },
    )

  test.each([
    ['', 'sets no acceptance length'],
    ['export SGLANG_SIMULATE_ACC_LEN=2.7', '2.7 is on none'],
    ['AL=2.7\nserve "{\\"synthetic_acceptance_length\\": $AL}"', '2.7 is on none'],
    ['export TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS=2.5', '3.5 is on none'],
  ])('%j %s', async (script, words) => {
    expect((await plan(script)).findings).toMatchObject([
      { rule: 'acceptance-length', file: path, line: 1, key: AGENTIC, message: expect.stringContaining(words) },
    ])
  })

  test.each([
    'export SGLANG_SIMULATE_ACC_LEN=2.5',
    'export TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS=1.5',
    'serve --spec-decode-acceptance-rate 0.7',
    'source /opt/other.sh',
  ])('passes %j', async (script) => {
    expect((await plan(script)).rules).toEqual([])
  })

  test('passes a model with no curves', async () => {
    expect((await plan('', {})).rules).toEqual([])
  })
})

describe('which scripts are checked', () => {
  test('an edited script is checked even when no job runs', async () => {
    expect((await planOf({ [SCRIPT]: 'serve --a 1 --a 2\n' })).rules).toEqual(['flag-twice', 'launch-file-not-run'])
  })

  test("a plan skips another key's script, and validate skips deprecated scripts", async () => {
    const base = {
      'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh': 'fi\n',
      'benchmarks/deprecated/old.sh': 'fi\n',
    }
    expect((await planOf({ [CHANGELOG]: addEntry(SINGLE) }, { base })).rules).toEqual([])
    expect((await validationOf(base)).findings).toMatchObject([{ rule: 'shell-syntax', file: Object.keys(base)[0] }])
  })

  test('an edit to comments or layout needs no run', async () => {
    const plan = await planOf({ [SCRIPT]: (text) => `${text.replace(' \\\n  --max', ' --max')}\n# Why\n` })
    expect({ rules: plan.rules, markdown: plan.markdown }).toEqual({
      rules: [],
      markdown: expect.stringContaining('only comments or layout'),
    })
  })

  test('a script that nests too deeply stops nothing', async () => {
    expect(await findingsIn(`${'( '.repeat(20_000)}serve${' )'.repeat(20_000)}`)).toEqual([])
  })
})

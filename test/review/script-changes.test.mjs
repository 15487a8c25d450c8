// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
// Describing an edit to a benchmark script as changed flags and variables.
import { describe, expect, test } from 'vitest'
import { replace } from '../support/sample.mjs'
import { scriptChanges } from '../support/script-reader.mjs'
import { SGLANG, TENSORRT, VLLM } from '../support/server-scripts.mjs'

const changes = (before, after) =>
  Object.fromEntries(scriptChanges(before, after).map((change) => [change.name, [change.before, change.after]]))

/** Each row is a name, the text to replace, its replacement, and every change as [values before, values after]. */
const testEdits = (script, rows) =>
  test.each(rows)('%s', (_, from, to, expected) => {
    const edited = replace(from, () => to)(script)
    expect(changes(script, edited)).toEqual(expected)
  })

describe('an edit of a vLLM script', () => {
  testEdits(VLLM, [
    ['a value on a continued line', '0.90', '0.95', { '--gpu-memory-utilization': [['0.90'], ['0.95']] }],
    ['a value after =', '=$TP', '=4', { '--tensor-parallel-size': [['$TP'], ['4']] }],
    ['a negative value', '0.90', '0.90 --seed -1', { '--seed': [[], ['-1']] }],
    ['a new switch before a variable', '-code', '-code --async', { '--async': [[], ['']] }],
    ['a removed switch', '  --trust-remote-code \\\n', '', { '--trust-remote-code': [[''], []] }],
    ['a commented-out flag', '--trust', '# --trust', { '--trust-remote-code': [[''], []] }],
    ['a flag given twice', '0.90', '0.90 --port 9', { '--port': [['$PORT'], ['$PORT', '9']] }],
    [
      'a JSON value',
      '[1, 2]',
      '[1]',
      { '--compilation-config': [['{"level": 3, "sizes": [1, 2]}'], ['{"level": 3, "sizes": [1]}']] },
    ],
    ['an export', '=info', '=debug', { VLLM_LOG_LEVEL: [['info'], ['debug']] }],
    ['an export of two', '=info', '=info no_proxy=""', { no_proxy: [[], ['']] }],
    ['a commented-out export', 'export', '#export', { VLLM_LOG_LEVEL: [['info'], []] }],
    ['an unset', 'export', 'unset -v NCCL_ALGO\nexport', { 'unset NCCL_ALGO': [[], ['']] }],
    ['a default', ':-8000', ':-8888', { PORT: [['${PORT:-8000}'], ['${PORT:-8888}']] }],
    ['a variable for one command', 'vllm serve', 'USE_V1=1 vllm serve', { USE_V1: [[], ['1']] }],
    ['a space for =', '=$TP', ' "$TP"', {}],
    ['two lines joined', '0.90 \\\n ', '0.90', {}],
    ['a value moved to the next line', ' 0.90', ' \\\n    0.90', {}],
    ['JSON over several lines', '3, "sizes"', '3,\n      "sizes"', {}],
    ['a comment', '--enforce-eager', '--quantization fp8', {}],
    ['a trailing comment', '=info', "=info # don't add --verbose", {}],
    ['a message', '--max-num-seqs', '--max-model-len', {}],
    ['a message in a condition', 'export', 'if echo "Try --slow"; then printf "or --fast"; fi\nexport', {}],
    ['a flag that a function prints', 'export', 'eager() { echo --eager; }\nexport', { '--eager': [[], ['']] }],
    ['a working variable', 'export', 'attempt=1\nexport', {}],
  ])
})

describe('an edit of an SGLang script', () => {
  testEdits(SGLANG, [
    ['a value in an array', '0.8 ', '0.85 ', { '--mem-fraction-static': [['0.8'], ['0.85']] }],
    ['a flag uncommented in an array', '# --disable', '--disable', { '--disable-radix-cache': [[], ['']] }],
    ['a list of numbers', '16 32', '16', { '--cuda-graph-bs': [['8 16 32'], ['8 16']] }],
    ['an array of numbers', '(1 2 4)', '(1 2 4 8)', { GRAPH_SIZES: [['(1 2 4)'], ['(1 2 4 8)']] }],
    ['a flag in a quoted variable', 'fcfs', 'lpm', { '--schedule-policy': [['fcfs'], ['lpm']] }],
    [
      'one profile of two',
      '4096',
      '8192',
      {
        '--chunked-prefill-size': [
          ['16384', '4096'],
          ['16384', '8192'],
        ],
      },
    ],
    [
      'a value that a substitution chooses',
      'latency',
      'balanced',
      {
        MODE: ['latency', 'balanced'].map((mode) => [
          `$(if [ "$DP_ATTENTION" = true ]; then echo throughput; else echo ${mode}; fi)`,
        ]),
      },
    ],
    ['a flag that a substitution prints', '--dp-size $TP', '--dp-size 2', { '--dp-size': [['$TP'], ['2']] }],
    ['a substitution after a switch', '-fusion', '-fusion --fast', { '--fast': [[], ['']] }],
    ['a flag that depends on a variable', '"$DRAFT"}', 'small}', { '--speculative-draft': [['$DRAFT'], ['small']] }],
    [
      'two substitutions in one variable',
      'MODE=',
      'X="${A:+--a} ${B:+--b 2}"\nMODE=',
      { '--a': [[], ['']], '--b': [[], ['2']] },
    ],
    ['escaped JSON in an array', '16 32', '16 32 --extra "{\\"a b\\": 1}"', { '--extra': [[], ['{"a b": 1}']] }],
    ['variables in an array', 'MODE=', 'vars=(USE_AITER=1)\nMODE=', { USE_AITER: [[], ['1']] }],
    ['a value on its own line of an array', 'static 0.8', 'static\n    0.8', {}],
    ['escaped JSON', ': 2}', ': 4}', { '--json-model-override-args': [['{"rope": 2}'], ['{"rope": 4}']] }],
    ['a value before a redirection', '10 1>', '20 1>', { '--stream-interval': [['10'], ['20']] }],
    ['a comment in an array', "it's tight", '(was --mem "high', {}],
    ['a comment in a substitution', 'true ]; then', "true ]; # it's faster\n  then", {}],
    ['a flag moved out of an array', 'ARGS+=(--cuda-graph-bs 8 16 32)', "MORE='--cuda-graph-bs 8 16 32'", {}],
  ])
})

describe('an edit of a TensorRT script', () => {
  testEdits(TENSORRT, [
    ['a flag after prose with an apostrophe', 'pytorch', 'trt', { '--backend': [['pytorch'], ['trt']] }],
    ['an export in a here-document', 'WORKERS=2', 'WORKERS=4', { TLLM_WORKERS: [['2'], ['4']] }],
    ['a switch in a here-document', '_code', '_code --verbose', { '--verbose': [[], ['']] }],
    ['a continued value in a here-document', '256', '512', { '--max_batch_size': [['256'], ['512']] }],
    [
      'arithmetic',
      '+ 63',
      '+ 127',
      { MAX_TOKENS: [['$(( (CONC + ISL + 63) / 64 * 64 ))'], ['$(( (CONC + ISL + 127) / 64 * 64 ))']] },
    ],
    ['prose in a here-document', "it's read", 'it is "read', {}],
    ['spaces before a terminator', '<<EOF', '<<  "EOF"', {}],
  ])
})

test('a comment that names a here-document starts none', () => {
  const script = 'set -e\nSIZES=(\n  1 2\n)\ncat <<END\nready\nEND\n'
  expect(changes(script, replace('-e', '-e # see <<END below')(script))).toEqual({})
})

test.each([
  ['EXTRA=""', 'EXTRA="--eager"'],
  ['OUT=$(serve)', 'OUT=$(serve --eager)'],
  ['ARGS=()', 'ARGS=(--eager)'],
])('%s is not removed when it gains a flag, nor added when it loses it', (without, withFlag) => {
  expect(changes(without, withFlag)).toEqual({ '--eager': [[], ['']] })
  expect(changes(withFlag, without)).toEqual({ '--eager': [[''], []] })
})

test('an edit and its undoing name the same settings, also in a broken script', () => {
  const a = '"A=\n'
  const b = 'A=(A=(\n--flag'
  expect(Object.keys(changes(a, b)).sort()).toEqual(Object.keys(changes(b, a)).sort())
})

test('flags are listed before variables', () => {
  expect(scriptChanges('', 'A=1 serve --b\nC=2 serve --d').map(({ name }) => name)).toEqual(['--b', '--d', 'A', 'C'])
})

test('a comment that ends in a backslash, inside a quoted substitution, is not a change', () => {
  const script = (comment) => `MODE="$(\n  read_mode${comment}\n  echo fast\n)"\n`
  expect(changes(script(''), script(' # or \\'))).toEqual({})
  expect(Object.keys(changes(script(' # or \\'), script(' # or \\').replace('fast', 'slow')))).toEqual(['MODE'])
})

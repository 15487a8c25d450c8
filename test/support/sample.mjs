// A small, invented benchmark repository in the script layout (August 2026), with one key of each job shape.
export const MASTER = 'configs/nvidia-master.yaml'
export const OTHER_MASTER = 'configs/amd-master.yaml'
export const RUNNERS = 'configs/runners.yaml'
export const CHANGELOG = 'perf-changelog.yaml'
export const SETTINGS = '.github/sweep-matrix.yaml'
export const SCRIPT = 'benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh'

export const SINGLE = 'heron-fp8-h200-vllm'
export const MULTI = 'heron-fp8-gb200-dynamo'
export const AGENTIC = 'heron-fp8-h200-vllm-agentic'
export const MULTI_AGENTIC = 'heron-fp8-gb200-dynamo-agentic'
export const OTHER = 'wren-fp4-mi355x-sglang'

export const KEYS = {
  [SINGLE]: `${SINGLE}:
  image: example/vllm:v1.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: vllm
  runner: h200
  multinode: false
  scenarios:
    fixed-seq-len:
      - isl: 1024
        osl: 1024
        search-space:
          - { tp: 4, conc-start: 8, conc-end: 16 }
      - isl: 8192
        osl: 1024
        search-space:
          - { tp: 8, conc-start: 4, conc-end: 48 }
`,
  [MULTI]: `${MULTI}:
  image: example/dynamo:v2.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: dynamo
  runner: gb200
  multinode: true
  disagg: true
  kv-p2p-transfer: nixl
  scenarios:
    fixed-seq-len:
      - isl: 8192
        osl: 1024
        search-space:
          - conc-list: [64, 8]
            prefill:
              num-worker: 1
              tp: 4
              ep: 4
              dp-attn: true
              additional-settings: ["CONFIG_FILE=recipes/heron/1p2d.yaml:override_fast"]
            decode: { num-worker: 2, tp: 8, ep: 1, dp-attn: false }
`,
  [AGENTIC]: `${AGENTIC}:
  image: example/vllm:v1.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: vllm
  runner: cluster:h200-east
  multinode: false
  scenarios:
    agentic-coding:
      - dram-utilization: 0.8
        search-space:
          - { tp: 8, kv-offloading: none, conc-list: [2] }
          - { tp: 4, kv-offloading: dram, kv-offload-backend: { name: spill }, conc-list: [4, 8] }
`,
  [MULTI_AGENTIC]: `${MULTI_AGENTIC}:
  image: example/dynamo:v2.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: dynamo
  runner: cluster:gb200-west
  multinode: true
  scenarios:
    agentic-coding:
      - search-space:
          - conc-list: [16, 32]
            prefill: { num-worker: 1, tp: 8, ep: 8, dp-attn: true }
            decode: { num-worker: 0, tp: 8, ep: 1, dp-attn: false }
`,
  [OTHER]: `${OTHER}:
  image: example/sglang:v3.0
  model: example/wren-8b
  model-prefix: wren
  precision: fp4
  framework: sglang
  runner: mi355x
  multinode: false
  scenarios:
    fixed-seq-len:
      - isl: 8192
        osl: 1024
        search-space:
          - { tp: 1, conc-list: [16, 64] }
`,
}

/** The text of one changelog entry. `more` is further lines, such as 'all-evals: true'. */
export function entry(
  keys,
  { description = 'Run it again', link = 'https://github.com/example/bench/pull/7', more = [] } = {},
) {
  const lines = [
    `config-keys: ${JSON.stringify([keys].flat())}`,
    `description: ${JSON.stringify([description])}`,
    `pr-link: ${link}`,
    ...more,
  ]
  return `- ${lines.join('\n  ')}\n`
}

/** An edit that appends an entry. */
export const addEntry = (keys, options) => (text) => `${text}\n${entry(keys, options)}`

/** An edit that fails if there is nothing to replace, so that no test passes on an unchanged file. */
export const replace = (from, to) => (text) => {
  const edited = text.replace(from, to)
  if (edited === text) throw new Error(`nothing to replace for ${from}`)
  return edited
}

/** Files after edits. Each gives a path its content, a function of its old text, or null to delete it. */
export function edited(files, edits) {
  const all = Object.entries({ ...files, ...edits }).filter(([, content]) => content !== null)
  return Object.fromEntries(
    all.map(([path, content]) => [path, typeof content === 'function' ? content(files[path]) : content]),
  )
}

const script = (...flags) => `#!/usr/bin/env bash
export LOG_LEVEL=info

vllm serve "$MODEL" \\
  ${['--tensor-parallel-size "$TP"', '--max-num-seqs "$CONC"', ...flags].join(' \\\n  ')}
`

export const SAMPLE = {
  [MASTER]: [SINGLE, MULTI, AGENTIC, MULTI_AGENTIC].map((key) => KEYS[key]).join('\n'),
  [OTHER_MASTER]: KEYS[OTHER],
  [RUNNERS]: `labels:
  h200: [h200-east_0, h200-east_1, h200-west_0]
  gb200: [gb200-west_0]
  mi355x: [mi355x-north_0]
  cluster:h200-east: [h200-east_0, h200-east_1]
  cluster:gb200-west: [gb200-west_0]
hardware:
  cluster:h200-east:
    available-cpu-dram-mib: 1_000_000
    gpus-per-node: 8
`,
  [CHANGELOG]: [
    entry(SINGLE, { description: 'Add Heron on H200', link: 'https://github.com/example/bench/pull/1' }),
    entry(OTHER, { description: 'Add Wren on MI355X', link: 'https://github.com/example/bench/pull/2' }),
  ].join('\n'),
  [SCRIPT]: script('--gpu-memory-utilization 0.90'),
  'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh': script(),
  'benchmarks/single_node/agentic/heron_fp8_h200.sh': script(),
  'benchmarks/multi_node/agentic/heron_fp8_gb200_dynamo.sh': script(),
  'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml': 'base:\n  name: 1p2d\noverride_fast:\n  name: 1p2d-fast\n',
  '.github/CODEOWNERS': '/configs/nvidia-master.yaml @example/nvidia\n/configs/amd-master.yaml @example/amd\n',
}

export const POLICY = `version: 1
base-score: 1.0
adjustments:
  event: { push: 2.0 }
  multi-node: 1.25
  agentic: 1.0
  eval-only: -0.5
  precision: { fp8: 0.0005 }
  framework-prefix: { vllm: 0.25 }
labels:
  skip-queue: { name: skip_queue }
  checklist-complete: { names: [checklist-done], adjustment: 0.1 }
  patchwork: { names: [patched], score: 0.0, waived-by: [patch-waived] }
`

/** A pull request with a bit of everything that a reviewer is told about. */
export const SHOWCASE = {
  [MASTER]: (text) =>
    text
      .replace('example/vllm:v1.0', 'example/vllm:v1.1')
      .replace(
        '- { tp: 8, conc-start: 4, conc-end: 48 }',
        '- { tp: 8, conc-start: 8, conc-end: 48 }\n          - { tp: 8, ep: 8, conc-list: [32, 64] }',
      ),
  [SCRIPT]: (text) =>
    text.replace('0.90', '0.95 \\\n  --enable-chunked-prefill').replace('LOG_LEVEL=info', 'USE_FUSED_MOE=1'),
  [CHANGELOG]: addEntry(SINGLE, { description: 'Move to v1.1, and add expert-parallel points' }),
}

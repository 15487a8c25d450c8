// A small, invented benchmark repository in the recipe layout (keys with `srt-recipe-dir`), with one key of each shape.
import { addEntry, entry, replace } from './sample.mjs'

const ROOT = 'inferencex-e2e'
export const MASTER = `${ROOT}/configs/nvidia-master.yaml`
export const RUNNERS = `${ROOT}/configs/runners.yaml`
export const POLICY_FILE = `${ROOT}/configs/ci-priority.yaml`
export const CHANGELOG = `${ROOT}/perf-changelog.yaml`
export const FIXED_RECIPE = `${ROOT}/benchmarks/single_node/srt-slurm-recipes/heron/vllm/8k1k.yaml`
export const MULTI_RECIPE = `${ROOT}/benchmarks/multi_node/srt-slurm-recipes/heron/dynamo/disagg.yaml`

export const FIXED = 'heron-fp8-h200-vllm'
export const AGENTIC = 'heron-fp8-h200-vllm-agentic'
export const MULTI = 'heron-fp8-gb200-dynamo-vllm'
export const MULTI_AGENTIC = 'heron-fp8-gb200-dynamo-vllm-agentic'
export const VIDEO = 'lark-bf16-h200-sglang-video'

const heron = (key, framework, runner, folder, more) => `${key}:
  image: example/${folder}:v1.0
  model: example/heron-70b
  model-prefix: heron
  precision: fp8
  framework: ${framework}
  runner: ${runner}
  multinode: ${folder === 'dynamo'}
  srt-recipe-dir: heron/${folder}
${more}`

const DISAGG = '  disagg: true\n  kv-p2p-transfer: nixl\n'

export const KEYS = {
  [FIXED]: heron(
    FIXED,
    'vllm',
    'cluster:h200-east',
    'vllm',
    `  scenarios:
    fixed-seq-len:
      - isl: 8192
        osl: 1024
        search-space:
          - { tp: 8, conc-start: 4, conc-end: 32, srt-recipe: "8k1k.yaml:base" }
          - { tp: 4, conc-list: [4, 8], srt-recipe: "8k1k.yaml:override_small" }
`,
  ),
  [AGENTIC]: heron(
    AGENTIC,
    'vllm',
    'cluster:h200-east',
    'vllm',
    `  scenarios:
    agentic-coding:
      - dram-utilization: 0.8
        search-space:
          - { tp: 8, kv-offloading: none, conc-list: [2], srt-recipe: agentic.yaml }
          - { tp: 4, kv-offloading: dram, kv-offload-backend: { name: spill }, conc-list: [4, 8], srt-recipe: agentic.yaml }
`,
  ),
  [MULTI]: heron(
    MULTI,
    'dynamo-vllm',
    'gb200',
    'dynamo',
    `${DISAGG}  scenarios:
    fixed-seq-len:
      - isl: 8192
        osl: 1024
        search-space:
          - conc-list: [8, 64]
            srt-recipe: disagg.yaml:override_wide
            prefill: { num-worker: 1, tp: 4, ep: 1, dp-attn: false }
            decode: { num-worker: 2, tp: 8, ep: 1, dp-attn: false }
`,
  ),
  [MULTI_AGENTIC]: heron(
    MULTI_AGENTIC,
    'dynamo-vllm',
    'cluster:gb200-west',
    'dynamo',
    `  scenarios:
    agentic-coding:
      - search-space:
          - conc-list: [2, 4]
            srt-recipe: agg.yaml
            worker: { tp: 8, ep: 1, dp-attn: false }
`,
  ),
  [VIDEO]: `${VIDEO}:
  image: example/sglang:v3.0
  model: example/lark-video
  model-prefix: lark
  precision: bf16
  framework: sglang
  runner: cluster:h200-east
  multinode: false
  srt-recipe-dir: lark
  scenarios:
    video-generation:
      - spec: clips.v2.yaml
        set: short
        search-space:
          - { gpus: 4, srt-recipe: video.yaml, conc-list: [2, 1] }
          - { gpus: 2, srt-recipe: video.yaml, conc-list: [1] }
`,
}

export const SAMPLE = {
  [MASTER]: Object.values(KEYS).join('\n'),
  [RUNNERS]: `labels:
  gb200: [gb200-west_0]
  cluster:h200-east: [h200-east_0, h200-east_1]
  cluster:gb200-west: [gb200-west_0]
clusters:
  h200-east:
    gpus-per-node: 8
    available-cpu-dram-mib: 1_000_000
    slurm: { partition: main }
  gb200-west:
    gpus-per-node: 4
    available-cpu-dram-mib: 800_000
`,
  [CHANGELOG]: entry(FIXED, { description: 'Add Heron on H200', link: 'https://github.com/example/bench/pull/1' }),
  [FIXED_RECIPE]: `schema: 2
base:
  engine: vllm
  roles:
    agg:
      nodes: 1
      args:
        gpu-memory-utilization: 0.9
        max-num-batched-tokens: 8192
override_small:
  roles:
    agg:
      args:
        max-num-batched-tokens: 2048
`,
  [MULTI_RECIPE]: `schema: 2
base:
  engine: vllm
  frontend:
    placement: { node: dedicated }
  roles:
    prefill: { nodes: 1 }
    decode: { nodes: 2 }
override_wide:
  roles:
    decode: { nodes: 4 }
zip_override_sizes:
  name: [small, large]
  roles:
    prefill: { nodes: [2] }
    decode: { nodes: [6, 8] }
`,
  [FIXED_RECIPE.replace('8k1k', 'agentic')]: 'schema: 2\nengine: vllm\n',
  [MULTI_RECIPE.replace('disagg', 'agg')]: 'schema: 2\nengine: vllm\nroles:\n  agg: { nodes: 2 }\n',
  [`${ROOT}/benchmarks/single_node/srt-slurm-recipes/lark/video.yaml`]: 'schema: 2\n',
  '.github/CODEOWNERS': `/${MASTER} @example/nvidia\n`,
}

/** An entry that runs every scenario of these keys. */
export const runAll = (keys) =>
  addEntry(keys, { more: ['scenario-type: [fixed-seq-len, agentic-coding, video-generation]'] })

/** The demo's pull request. */
export const SHOWCASE = {
  [MASTER]: (text) =>
    replace('conc-start: 4, conc-end: 32', 'conc-start: 8, conc-end: 64')(replace('vllm:v1.0', 'vllm:v1.1')(text)),
  [FIXED_RECIPE]: replace('0.9\n', '0.95\n'),
  [CHANGELOG]: addEntry(FIXED, { description: 'Move to v1.1, and go up to 64', link: 'XXX' }),
}

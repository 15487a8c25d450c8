// The model of a story: a repository with two keys, and what each of their jobs would run. It imports nothing of the product.
// Main and the pull request each own one line of every file, so that they merge without a conflict.

export const HERON = 'heron-fp8-h200-vllm'
export const WREN = 'wren-fp4-mi355x-sglang'

const HERON_SCRIPT = 'benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh'
const WREN_SCRIPT = 'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh'
const LIBRARY = 'benchmarks/benchmark_lib.sh'
const LAUNCHER = 'runners/launch_mi355x-north.sh'
const PROCESSOR = 'utils/process_result.py'
export const README = 'README.md'

/** The files that each key's jobs really run. */
const FILES_RUN_BY = { [HERON]: [HERON_SCRIPT, LIBRARY, PROCESSOR], [WREN]: [WREN_SCRIPT, LAUNCHER, PROCESSOR] }
export const EDITABLE_FILES = [HERON_SCRIPT, WREN_SCRIPT, LIBRARY, LAUNCHER, PROCESSOR, README]

/** `versions` has a number for each edited file, and `voids` a key for each entry that calls its results out of date. */
export const FIRST_MAIN = { versions: {}, voids: [] }
/** `keys` are those that the pull request's entry names. `concs` are Heron's points, and `tag` is that of Wren's image. */
export const FIRST_PULL = { versions: {}, keys: [HERON, WREN], concs: [4, 8], tag: 'v1' }
export const NO_PULL = { ...FIRST_PULL, keys: [] }

function writeKey(key, tag, concs) {
  const [prefix, precision, runner, framework] = key.split('-')
  return `${key}:
  image: example/${framework}:${tag}
  model: example/${prefix}
  model-prefix: ${prefix}
  precision: ${precision}
  framework: ${framework}
  runner: ${runner}
  multinode: false
  scenarios:
    fixed-seq-len:
      - { isl: 1024, osl: 1024, search-space: [{ tp: 8, conc-list: [${concs}] }] }
`
}

const writeEntry = (keys, description, pull) =>
  `- config-keys: [${keys}]\n  description: [${description}]\n  pr-link: https://github.com/example/bench/pull/${pull}\n`

/** The repository's files, with the edits of both sides. */
export function writeFiles(main, pull) {
  const entries = [writeEntry([HERON, WREN], 'Add', 1), ...main.voids.map((key) => writeEntry([key], 'Void', 2))]
  if (pull.keys.length > 0) entries.push(writeEntry(pull.keys, 'Tune', 7))
  const files = {
    'configs/nvidia-master.yaml': writeKey(HERON, 'v1', pull.concs),
    'configs/amd-master.yaml': writeKey(WREN, pull.tag, [16]),
    'configs/runners.yaml': 'labels:\n  h200: [h200-east_0]\n  mi355x: [mi355x-north_0]\n',
    'runners/launch_h200-east.sh': 'srun\n',
    'perf-changelog.yaml': entries.join('\n'),
  }
  for (const path of EDITABLE_FILES) {
    files[path] = `main=${main.versions[path] ?? 0}\npull=${pull.versions[path] ?? 0}\n`
  }
  files[HERON_SCRIPT] += 'source "$(dirname "$0")/../../benchmark_lib.sh"\n'
  return files
}

/** For each job of the plan, by its key and concurrency: a text that says all that its result depends on. */
export function listExperiments(main, pull, labels) {
  const experiments = new Map()
  for (const key of pull.keys) {
    const concs = key === HERON ? pull.concs : [16]
    const versions = FILES_RUN_BY[key].map((path) => `${main.versions[path] ?? 0}.${pull.versions[path] ?? 0}`)
    const voids = main.voids.filter((voided) => voided === key).length
    const tag = key === WREN ? pull.tag : 'v1'
    const length = labels.includes('agentx-fast') ? 'short' : 'full'
    for (const conc of labels.includes('sweep-enabled') ? concs.slice(0, 1) : concs) {
      experiments.set(`${key} ${conc}`, `${key} c${conc} ${tag} ${length} files ${versions} voids ${voids}`)
    }
  }
  return experiments
}

// Which edits change a job's id, and which leave it as it is.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { errorsOf, sweepOf } from '../support/in-memory.mjs'
import * as recipeLayout from '../support/recipe-layout.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  edited,
  MASTER,
  MULTI,
  MULTI_AGENTIC,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SCRIPT,
  SINGLE,
} from '../support/sample.mjs'
import { holds } from './seeded.mjs'

const RECIPE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
const WREN_SCRIPT = 'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh'
const ALL = [SINGLE, MULTI, AGENTIC, MULTI_AGENTIC, OTHER]
const BASE = {
  ...SAMPLE,
  'runners/launch_h200-east.sh': 'srun\n',
  'runners/launch_h200-west.sh': 'srun\n',
  'runners/launch_gb200-west.sh': { linkTo: 'launch_shared.sh' },
  'runners/launch_shared.sh': 'sbatch\n',
  'runners/launch_mi355x-north.sh': 'bash other_fp4_mi355x.sh\n',
  'benchmarks/benchmark_lib.sh': 'wait_for_server() { :; }\n',
}
const RUN_ALL = { [CHANGELOG]: addEntry('*') }

async function planWith(base, head, labels = []) {
  const outcome = await sweepOf(base, head, { reuse: { baseBranch: 'main' }, queue: { labels } })
  expect(errorsOf(outcome)).toEqual([])
  return outcome
}

const idsOf = async (base, head) => new Map((await planWith(base, head)).jobs.map((job) => [job.name, job]))
const applied = (files, edits) => edits.reduce((all, [, one]) => edited(all, one), files)
const more = (text = '') => `${text}sleep 1\n`
const remark = (text) => `# A remark\n${text}`
const inKey = (key, from, to) => (text) => text.replace(new RegExp(`(^${key}:.*?)${from}`, 'ms'), `$1${to}`)

/** Edits of a pull request, each with the keys whose ids it must change. It must change no other. */
const EDITS = [
  [[SINGLE], { [MASTER]: inKey(SINGLE, 'v1.0', 'v1.1') }],
  [[MULTI], { [MASTER]: inKey(MULTI, 'nixl', 'mooncake') }],
  [[OTHER], { [OTHER_MASTER]: replace('wren-8b', 'wren-9b') }],
  [[SINGLE], { [SCRIPT]: more }],
  [[OTHER], { [WREN_SCRIPT]: more }],
  [[MULTI], { [RECIPE]: replace('1p2d-fast', 'faster') }],
  [[], { [RECIPE]: (text) => `${remark(text)}override_unused:\n  name: unused\n` }],
  [[SINGLE, AGENTIC], { 'runners/launch_h200-east.sh': more }],
  [[SINGLE, AGENTIC], { 'runners/launch_h200-west.sh': more }],
  [[SINGLE, AGENTIC], { 'runners/launch_h200-unused.sh': 'srun\n' }],
  [[], { 'runners/launch_b200-east.sh': 'srun\n', 'benchmarks/README.md': 'Words\n' }],
  [ALL, { 'benchmarks/prompts/system.md': 'Be brief.\n' }],
  [[OTHER], { [RUNNERS]: replace('mi355x-north_0', 'mi355x-south_0') }],
  [[MULTI, MULTI_AGENTIC], { 'runners/launch_shared.sh': more }],
  [[SINGLE, AGENTIC], { [RUNNERS]: replace('gpus-per-node: 8', 'gpus-per-node: 16') }],
  [ALL, { 'benchmarks/benchmark_lib.sh': more }],
  [ALL, { 'utils/new.py': 'pass\n' }],
  [ALL, { '.github/workflows/sweep.yml': 'on: push\n' }],
  [[], { 'README.md': 'Words\n', 'docs/guide.txt': 'Words\n' }],
  [[], { '.github/CODEOWNERS': '* @example/all\n' }],
  [[], { [CHANGELOG]: replace('Run it again', 'Say it better') }],
  [[], { [MASTER]: remark, [RUNNERS]: remark }],
]

/** What main gains meanwhile, with the keys whose ids a merge of it must change. */
const NEWS = [
  [[], { 'benchmarks/benchmark_lib.sh': more, 'utils/tool.py': 'pass\n' }],
  [[SINGLE], { 'runners/launch_h200-west.sh': more }],
  [ALL, { 'utils/agentic/client.py': 'pass\n' }],
  [[], { [CHANGELOG]: replace('pull/2', 'pull/20') }],
  [[OTHER], { [CHANGELOG]: replace('Add Wren', 'Void Wren') }],
  [[OTHER], { [WREN_SCRIPT]: more }],
  [[AGENTIC], { [CHANGELOG]: addEntry(AGENTIC, { description: 'Out of date' }) }],
  [[MULTI, MULTI_AGENTIC], { [CHANGELOG]: addEntry('*-gb200-*', { description: 'Out of date' }) }],
  [ALL, { 'utils/edited.py': (text) => `import os\n${text}` }],
]

function expectChanged(before, after, edits) {
  const keys = new Set(edits.flatMap(([reached]) => reached))
  const changed = [...after].filter(([name, { id }]) => before.get(name).id !== id)
  expect(changed.map(([name]) => name)).toEqual([...after].filter(([, { key }]) => keys.has(key)).map(([name]) => name))
}

test('an edit changes the ids of the jobs that it can reach, and no others', async () => {
  const start = edited(BASE, RUN_ALL)
  const before = await idsOf(BASE, start)
  const law = async (edits) => expectChanged(before, await idsOf(BASE, applied(start, edits)), edits)
  for (const edit of EDITS) await law([edit])
  await holds(fc.asyncProperty(fc.subarray(EDITS, { maxLength: 4 }), law), 25)
})

test("a merge of main changes an id only through the files that the job runs, its key's entries, or a file that both edit", async () => {
  const base = { ...BASE, 'utils/edited.py': 'pass\n' }
  const own = { ...RUN_ALL, 'utils/edited.py': more }
  const before = await idsOf(base, edited(base, own))
  const law = async (news) => {
    const main = applied(base, news)
    expectChanged(before, await idsOf(main, edited(main, own)), news)
  }
  await holds(fc.asyncProperty(fc.subarray(NEWS, { maxLength: 3 }), law), 25)
})

test("another key's script reaches a job whose own script names it", async () => {
  const base = edited(BASE, { [SCRIPT]: (text) => `source wren_fp4_mi355x.sh\n${text}` })
  const start = edited(base, RUN_ALL)
  expectChanged(await idsOf(base, start), await idsOf(base, edited(start, { [WREN_SCRIPT]: more })), [
    [[SINGLE, OTHER]],
  ])
})

test('a file among the docs reaches a job whose script uses it, and not one whose comment names it', async () => {
  const base = edited(BASE, { [WREN_SCRIPT]: 'serve < docs/prompt.md\n', [SCRIPT]: 'serve # as docs/prompt.md says\n' })
  const start = edited(base, RUN_ALL)
  expectChanged(await idsOf(base, start), await idsOf(base, edited(start, { 'docs/prompt.md': 'Hello' })), [[[OTHER]]])
})

test("an id's form and first hash are a stored format, and a related label is part of that hash", async () => {
  const first = async (labels) => (await planWith(BASE, edited(BASE, RUN_ALL), labels)).jobs[0]
  const plain = await first([])
  const fast = await first(['agentx-fast'])
  expect(plain.title).toMatch(/^c818651f5c-[\da-f]{6} wren-fp4-mi355x-sglang 8k1k tp1 c16$/)
  expect(fast.id).toMatch(/^e83ce02df7-/)
})

test.each([
  [
    'the library that its script sources',
    { [WREN_SCRIPT]: 'source "$(dirname "$0")/../../benchmark_lib.sh"\n' },
    'benchmarks/benchmark_lib.sh',
  ],
  [
    'a file that a Slurm file names, which its launcher names',
    { 'runners/launch_mi355x-north.sh': 'sbatch job.slurm\n', 'amd/job.slurm': 'python3 serve.py\n' },
    'amd/serve.py',
  ],
  ['a script beside its own, for the same model, precision and hardware', {}, WREN_SCRIPT.replace('.sh', '_mtp.sh')],
  [
    'a file of the setting shared-files',
    { '.github/sweep-matrix.yaml': 'shared-files: tools/*.py\n' },
    'tools/client.py',
  ],
])("main's edit to %s changes a job's id", async (_, files, path) => {
  const base = edited(BASE, { [path]: 'true\n', ...files })
  const main = edited(base, { [path]: more })
  const wrenId = async (start) => (await planWith(start, edited(start, { [CHANGELOG]: addEntry(OTHER) }))).jobs[0].id
  expect(await wrenId(main)).not.toBe(await wrenId(base))
})

const RECIPE_LAYOUT_KEYS = Object.keys(recipeLayout.KEYS)
const withEntry = (files) => edited(files, { [recipeLayout.CHANGELOG]: recipeLayout.runAll(RECIPE_LAYOUT_KEYS) })

test.each([
  ['agentic.yaml', [recipeLayout.AGENTIC, recipeLayout.MULTI_AGENTIC]],
  ['fixed-sequence-single.yaml', [recipeLayout.FIXED]],
  ['fixed-sequence-multi.yaml', [recipeLayout.MULTI]],
])("an edit to the shared block %s changes only the ids of its kind's jobs, whoever makes it", async (name, keys) => {
  const path = `inferencex-e2e/configs/srt-recipes/${name}`
  const base = { ...recipeLayout.SAMPLE, [path]: 'benchmark:\n  env: { WARMUP: "1" }\n' }
  const changed = edited(base, { [path]: replace('1', '2') })
  const before = await idsOf(base, withEntry(base))
  expect(new Set([...before.values()].map(({ key }) => key))).toEqual(new Set(RECIPE_LAYOUT_KEYS))
  expectChanged(before, await idsOf(base, withEntry(changed)), [[keys]])
  expectChanged(before, await idsOf(changed, withEntry(changed)), [[keys]])
})

test("main's edit to a file that a cluster's record names changes the ids of the cluster's jobs", async () => {
  const base = edited(recipeLayout.SAMPLE, {
    [recipeLayout.RUNNERS]: replace('partition: main', 'partition: main, prolog: hooks/prepare.sh'),
    'hooks/prepare.sh': 'true\n',
  })
  const main = edited(base, { 'hooks/prepare.sh': more })
  const onCluster = [recipeLayout.FIXED, recipeLayout.AGENTIC, recipeLayout.VIDEO]
  expectChanged(await idsOf(base, withEntry(base)), await idsOf(main, withEntry(main)), [[onCluster]])
})

test("an edit to the variant for one concurrency changes only that point's ids", async () => {
  const path = recipeLayout.FIXED_RECIPE.replace('8k1k', 'agentic')
  const variants = [2, 4, 8].map((conc) => `override_c${conc}:\n  benchmark: { env: { CONC: "${conc}" } }\n`)
  const base = edited(recipeLayout.SAMPLE, { [path]: `schema: 2\nbase:\n  engine: vllm\n${variants.join('')}` })
  const before = await idsOf(base, withEntry(base))
  async function listChangedConcs(edit) {
    const after = await idsOf(base, edited(withEntry(base), { [path]: edit }))
    const changed = [...after.values()].filter(({ name, id }) => before.get(name).id !== id)
    return new Set(changed.flatMap(({ concs }) => concs))
  }
  expect(await listChangedConcs(replace('CONC: "4"', 'CONC: "4", WARMUP: "1"'))).toEqual(new Set([4]))
  expect(await listChangedConcs(replace('engine: vllm', 'engine: sglang'))).toEqual(new Set([2, 4, 8]))
})

import fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildOutputs } from '../../src/render/outputs.ts'
import { pack, unpack } from '../../src/reuse/packed.ts'
import { errorsOf, sweepOf } from '../support/in-memory.mjs'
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

/** `records` are the pull request's earlier runs, the newest first. */
async function planWith(base, head, records = [], labels = []) {
  const recordOf = (id) => records.find(({ run }) => run.id === id)
  const github = {
    list: async () =>
      records.map(({ run }) => ({ ...run, isOurs: true, branch: 'topic', createdAt: Date.now() - 1000 + run.id })),
    jobs: async (id) => recordOf(id).jobs,
    artifacts: async (id) => recordOf(id).artifacts,
  }
  const repo = { full_name: 'example/bench' }
  const pull = { labels: labels.map((name) => ({ name })), base: { ref: 'main', repo }, head: { ref: 'topic', repo } }
  const payload = { action: 'synchronize', pull_request: pull, repository: { default_branch: 'main' } }
  const event = { name: 'pull_request', payload }
  const repository = { commit: async () => ({}) }
  const reuse = { modes: ['pull-request'], event, runId: '1000', runAttempt: '1', github, repository }
  const outcome = await sweepOf(base, head, { reuse })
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
  [[SINGLE], { 'runners/launch_h200-west.sh': more }],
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
  [[], { 'runners/launch_h200-west.sh': more }],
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

test("a merge of main changes an id only through the job's own files, its key's entries, or a file that both edit", async () => {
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

test('ids are a stored format, and a related label is part of them', async () => {
  const first = async (labels) => (await planWith(BASE, edited(BASE, RUN_ALL), [], labels)).jobs[0]
  const [plain, fast] = [await first([]), await first(['agentx-fast'])]
  expect([plain.title, fast.id]).toMatchInlineSnapshot(`
    [
      "c818651f5c-788c2f wren-fp4-mi355x-sglang 8k1k tp1 c16",
      "e83ce02df7-788c2f",
    ]
  `)
})

test('the jobs that run and those that are reused are the plan, each once, also by ticket', async () => {
  const head = edited(BASE, RUN_ALL)
  const { jobs: all } = await planWith(BASE, head)
  const ends = fc.array(fc.constantFrom('success', 'success', 'failure', 'absent'), {
    minLength: all.length,
    maxLength: all.length,
  })
  const recordOf = (run, index) => ({
    run: { id: 100 - index },
    jobs: all.flatMap(({ title }, at) =>
      run[at] === 'absent' ? [] : { name: title, conclusion: run[at], ran: { runner: 'a' } },
    ),
    artifacts: all.map(({ id }, at) => ({ id: at, name: id })),
  })
  const law = async (runs) => {
    const outcome = await planWith(BASE, head, runs.map(recordOf))
    const { matrix, 'reused-count': reused } = buildOutputs(outcome)
    const mustRun = all.filter((_, at) => runs.map((run) => run[at]).find((end) => end !== 'absent') !== 'success')
    expect([matrix.include.map(({ id }) => id), reused]).toEqual([
      mustRun.map(({ id }) => id),
      all.length - mustRun.length,
    ])
    const fates = ({ jobs }) => jobs.map(({ id, reusedFrom }) => [id, reusedFrom])
    expect(fates(unpack(all, JSON.parse(JSON.stringify(pack(outcome.jobs, outcome.reuse)))))).toEqual(fates(outcome))
  }
  await holds(fc.asyncProperty(fc.array(ends, { maxLength: 3 }), law), 25)
})

// What the plan says of a new key and its launch files, and how it avoids saying a thing twice.
import { expect, test } from 'vitest'
import { renderPlanText } from '../../../src/render/plan/plan-text.ts'
import { planOf } from '../../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  replace,
  SCRIPT,
  SINGLE,
} from '../../support/sample.mjs'

const FOLDER = 'benchmarks/multi_node/srt-slurm-recipes/heron'

/** The comment, and the terminal's text. */
async function textsOf(edits, options) {
  const { markdown, outcome } = await planOf(edits, options)
  const { before, after } = renderPlanText(outcome, (_, text) => text)
  return [markdown, before + after]
}

const recipe = (seqs) => `model: { path: heron }
slurm: { time_limit: "8:00:00" }
backend:
  prefill_environment: { LOG: debug }
  vllm_config:
    prefill: { kv-cache-dtype: fp8, max-num-seqs: ${seqs} }
`

function keyWithRecipes(...names) {
  const [head, row] = KEYS[MULTI].replace(MULTI, 'heron-new').split(/(?= {10}- conc-list)/)
  return head + names.map((name) => row.replace('1p2d.yaml:override_fast', name)).join('')
}

test("a new key shows its model, its image and its script's flags, though the script is old", async () => {
  for (const text of await textsOf({ [OTHER_MASTER]: (old) => old + KEYS[OTHER].replace(OTHER, 'wren-new') })) {
    expect(text).toContain('`wren-new`: new key with 2 points, `example/wren-8b` on `example/sglang:v3.0` (')
    expect(text).toContain('flags: `--tensor-parallel-size $TP`, `--max-num-seqs $CONC`\n')
    expect(text).toContain('variables: `LOG_LEVEL=info`\n')
  }
})

test("a new key shows its recipe files' main fields, and what they share only once", async () => {
  const [markdown] = await textsOf({
    [MASTER]: (old) => old + keyWithRecipes('a.yaml', 'b.yaml'),
    [`${FOLDER}/a.yaml`]: recipe(8),
    [`${FOLDER}/b.yaml`]: recipe(64),
  })
  expect(markdown).toContain(`- In all 2 recipes below
  - in \`model\`: \`path: heron\`
  - in \`backend.vllm_config.prefill\`: \`kv-cache-dtype: fp8\`
- \`${FOLDER}/a.yaml\` added
  - in \`backend.vllm_config.prefill\`: \`max-num-seqs: 8\`
- \`${FOLDER}/b.yaml\` added
  - in \`backend.vllm_config.prefill\`: \`max-num-seqs: 64\`
`)
})

test('the same edit of two files is listed once', async () => {
  const paths = [`${FOLDER}/a.yaml`, `${FOLDER}/b.yaml`]
  const base = {
    [MASTER]: (old) => old + keyWithRecipes('a.yaml', 'b.yaml'),
    [paths[0]]: recipe(8),
    [paths[1]]: recipe(64),
  }
  const [markdown] = await textsOf(Object.fromEntries(paths.map((path) => [path, replace('fp8', 'auto')])), { base })
  expect(markdown.match(/`fp8` → `auto`/g)).toHaveLength(1)
})

test('a description of several keys, and an owner of several files, appear once', async () => {
  const edits = {
    [MASTER]: replace('v1.0', 'v1.1'),
    [CHANGELOG]: addEntry([SINGLE, AGENTIC], { description: 'Tune both' }),
  }
  const base = { '.github/CODEOWNERS': `* @core\n/${MASTER} @nvidia @Core\n` }
  for (const text of await textsOf(edits, { base })) {
    expect({ descriptions: text.match(/Tune both/g).length, owners: text.match(/@\w+/g) }).toEqual({
      descriptions: 1,
      owners: ['@nvidia', '@Core'],
    })
  }
})

test('the runners get a table only if there are several', async () => {
  for (const text of await textsOf({ [CHANGELOG]: addEntry(SINGLE) })) expect(text).not.toContain('GPUs per job')
  for (const text of await textsOf({ [CHANGELOG]: addEntry([SINGLE, OTHER]) })) expect(text).toContain('GPUs per job')
})

test('of long values, the part that differs stays in view', async () => {
  const long = 'x'.repeat(300)
  const base = {
    [MASTER]: replace('v1.0', `${'nightly-'.repeat(12)}0818`),
    [SCRIPT]: replace('0.90', `${long}1${long}`),
  }
  const [markdown] = await textsOf({ [MASTER]: replace('0818', '0820'), [SCRIPT]: replace('x1x', 'x2x') }, { base })
  expect(markdown.split('<details>')[0]).toMatch(/image `[^`]*0818` → `[^`]*0820`/)
  expect(markdown).toMatch(/`…x+1x+…` → `…x+2x+…`/)
})

test('of a flag in many places, only the place that changed is shown', async () => {
  const script = (version) => ['a', 'b', version, 'd'].map((branch) => `git clone --branch ${branch}\n`).join('')
  const [markdown] = await textsOf({ [SCRIPT]: script('v2') }, { base: { [SCRIPT]: script('v1') } })
  expect(markdown).toContain('  - `--branch`: `v1` → `v2`\n')
})

// Which keys a changed shared script serves.
import { describe, expect, test } from 'vitest'
import { hasAnythingToReport } from '../../src/render/plan/plan-comment.ts'
import { planOf } from '../support/in-memory.mjs'
import { AGENTIC, MULTI, OTHER, replace, SCRIPT, SINGLE } from '../support/sample.mjs'

const HELPER = 'benchmarks/helpers/serve.sh'
const RECIPE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
const OTHER_SCRIPT = 'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh'

const append = (line) => (text) => `${text}${line}\n`
const editHelper = (callers, options) =>
  planOf({ [HELPER]: replace('8000', '9000') }, { base: { [HELPER]: 'serve --port 8000\n', ...callers }, ...options })

test.each([
  [
    'scripts that source it',
    { [SCRIPT]: append('source ../../helpers/serve.sh'), [OTHER_SCRIPT]: append('bash "$DIR/serve.sh"') },
    [OTHER, SINGLE],
  ],
  ['a recipe file that runs it', { [RECIPE]: append(`  command: bash /workspace/${HELPER}`) }, [MULTI]],
  ['a launcher', { 'runners/launch_h200-east.sh': `srun ${HELPER}\n` }, [SINGLE, AGENTIC]],
  ['another helper', { [SCRIPT]: append('source lib.sh'), 'benchmarks/lib.sh': 'bash helpers/serve.sh\n' }, [SINGLE]],
])('a helper serves the keys of %s', async (_, callers, keys) => {
  const { outcome } = await editHelper(callers)
  expect(outcome.review.sharedFiles.map((file) => [file.path, file.keys.toSorted()])).toEqual([
    [HELPER, keys.toSorted()],
  ])
})

test('it gets a comment though nothing runs, which counts and names its keys and lists its changed flags', async () => {
  const { outcome, markdown } = await editHelper({ [SCRIPT]: append(`source ${HELPER}`) })
  expect(hasAnythingToReport(outcome)).toBe(true)
  expect(markdown).toContain(`- \`serve.sh\` edited, for 1 key: \`${SINGLE}\`.`)
  expect(markdown).toContain('  - `--port`: `8000` → `9000`')
})

test.each([
  ['a comment', { [SCRIPT]: append(`# as in ${HELPER}`) }],
  ['the name of another file', { [SCRIPT]: append('source other/serve.sh'), 'benchmarks/other/serve.sh': 'true\n' }],
])('%s is no use of it', async (_, callers) => {
  expect(hasAnythingToReport((await editHelper(callers)).outcome)).toBe(false)
})

test("a key's own script is not shared", async () => {
  const { outcome } = await planOf({ [SCRIPT]: replace('0.90', '0.95') })
  expect(outcome.review.sharedFiles).toEqual([])
})

test('if the other scripts cannot be read, the plan stands and the keys are unknown', async () => {
  const reviewReads = { reopenChange: () => Promise.reject(new Error('no answer')) }
  const { markdown, findings } = await editHelper({}, { reviewReads })
  expect(findings).toEqual([])
  expect(markdown).toContain('`serve.sh` edited, which may affect any key.')
})

test('a file that very many scripts use may affect any key', async () => {
  const callers = Array.from({ length: 61 }, (_, index) => [`benchmarks/${index}.sh`, `source ${HELPER}\n`])
  const { markdown } = await editHelper(Object.fromEntries(callers))
  expect(markdown).toContain('`serve.sh` edited, which may affect any key.')
})

describe('a removed helper', () => {
  const CALL = `source ${HELPER}\n`
  const base = { [HELPER]: 'serve\n', [SCRIPT]: (text) => text + CALL }

  test('is shown with the keys whose scripts still call it', async () => {
    const { markdown } = await planOf({ [HELPER]: null }, { base })
    expect(markdown).toContain(`\`serve.sh\` removed, for 1 key: \`${SINGLE}\`.`)
  })

  test('is left out if nothing calls it any more', async () => {
    const { outcome } = await planOf({ [HELPER]: null, [SCRIPT]: replace(CALL, '') }, { base })
    expect(outcome.review.sharedFiles).toEqual([])
  })

  test('is called removed also if its keys are unknown', async () => {
    const reviewReads = { reopenChange: () => Promise.reject(new Error('no answer')) }
    const { markdown } = await planOf({ [HELPER]: null }, { base, reviewReads })
    expect(markdown).toContain('`serve.sh` removed, which may affect any key.')
  })
})

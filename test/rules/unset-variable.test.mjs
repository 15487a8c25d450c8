// `unset-variable` in a repository whose workflow uses `command: env`.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import { addEntry, CHANGELOG, MASTER, replace, SCRIPT, SETTINGS, SINGLE } from '../support/sample.mjs'

const WORKFLOW = '.github/workflows/benchmark.yml'
const STEP = `env: { RANDOM_RANGE_RATIO: 0.8 }
steps:
  - uses: example/sweep-matrix@v1
    with: { command: env }
`

async function findUnsetNames(script, workflow = STEP) {
  const base = {
    [WORKFLOW]: workflow,
    [SETTINGS]: 'extra-fields:\n  config: [warmup-steps]\n',
    [MASTER]: replace('  multinode: false\n', '$&  warmup-steps: 3\n'),
  }
  const { findings } = await planOf({ [SCRIPT]: script, [CHANGELOG]: addEntry(SINGLE) }, { base })
  return findings.map(({ message }) => /^Nothing sets `(\w+)`/.exec(message)?.[1])
}

test("knows a job's variables, its extra fields and the workflow's constants", async () => {
  const script = 'serve $MODEL $TP $EP_SIZE $RESULT_FILENAME $JOB_NAME $DURATION $WARMUP_STEPS $RANDOM_RANGE_RATIO\n'
  expect(await findUnsetNames(script)).toEqual([])
})

test('finds a name that no single-node job gets', async () => {
  expect(await findUnsetNames('serve $TP $EP $PREFILL_TP $MAX_LEN\n')).toEqual(['EP', 'PREFILL_TP', 'MAX_LEN'])
})

test('does not count a step that is commented out', async () => {
  expect(await findUnsetNames('serve $TP $EP_SIZE\n', 'env: { TP: 8 }\n# command: env\n')).toEqual(['EP_SIZE'])
})

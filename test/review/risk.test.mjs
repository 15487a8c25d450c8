// The risk level of a change.
import { expect, test } from 'vitest'
import { planOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'

const markdownOf = async (edits, base) => (await planOf(edits, { base })).markdown

test.each([
  ['Low', SCRIPT],
  ['Low', 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'],
  ['Low', 'docs/guide.md'],
  ['Medium', RUNNERS],
  ['Medium', 'runners/launch_h200-east.sh'],
  ['Medium', 'benchmarks/single_node/agentic/apply_some_patches.sh'],
  ['High', '.github/workflows/README.md'],
  ['High', '.github/actions/setup/action.yml'],
  ['High', 'docs/CODEOWNERS'],
  ['High', SETTINGS],
])('the risk is %s: %s', async (level, path) => {
  const text = await markdownOf({ [path]: `${SAMPLE[path] ?? ''}# edited\n`, 'README.md': 'Hello' })
  const line = text.split('\n').find((one) => one.startsWith(`**${level} risk**: `))
  // The paths are named only if they raise the risk.
  expect({ namesPath: line.includes(`\`${path}\``), namesReadme: line.includes('`README.md`') }).toEqual({
    namesPath: level !== 'Low',
    namesReadme: false,
  })
})

test("a patch to the engine is not of low risk, though it is in a key's own script", async () => {
  const text = await markdownOf({
    [SCRIPT]: replace('export LOG_LEVEL=info', 'git -C /opt/vllm apply faster.diff'),
    [CHANGELOG]: addEntry(SINGLE),
  })
  expect(text).toContain('\n**Medium risk**: the inference engine is patched, so the image does not run as shipped.\n')
})

test('a plan that runs only a part of a curve is not of low risk', async () => {
  const sibling = KEYS[SINGLE].replace(SINGLE, `${SINGLE}-small`).replaceAll(/tp: \d/g, 'tp: 2')
  const text = await markdownOf({ [CHANGELOG]: addEntry(SINGLE) }, { [MASTER]: (keys) => `${keys}\n${sibling}` })
  expect(text).toContain("\n**Medium risk**: publishing would remove other keys' points from a curve.\n")
})

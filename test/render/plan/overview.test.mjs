// The overview at the top of the plan comment.
import { expect, test } from 'vitest'
import { renderPlanText } from '../../../src/render/plan/plan-text.ts'
import { renderGroupedFindingLines } from '../../../src/render/terminal.ts'
import { planOf } from '../../support/in-memory.mjs'
import {
  AGENTIC,
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  replace,
  SCRIPT,
  SHOWCASE,
  SINGLE,
} from '../../support/sample.mjs'

const LAUNCHER = 'runners/launch_h200-east.sh'

const noColour = (_, text) => text
const openPart = async (edits, options) => (await planOf(edits, options)).markdown.split('<details>')[0]
const copies = (size, edit = (text) => text) =>
  Array.from({ length: size }, (_, index) =>
    edit(KEYS[OTHER].replace(OTHER, `${OTHER}-${index}`).replace('wren-8b', `wren-${index}`)),
  ).join('')

test('it says what runs, what changed, the cost, the findings and the risk, in that order, as the terminal does', async () => {
  const { markdown, outcome } = await planOf(SHOWCASE)
  const change = `- \`${SINGLE}\`: image \`example/vllm:v1.0\` → \`v1.1\`; 2 points added; 1 point dropped; \`heron_fp8_h200.sh\` edited`
  const open = markdown.split('<details>')[0]
  const places = ['jobs to run', change, '**Cost**', '⚠️', '**Medium risk**', '**Ask** `@example/nvidia`'].map((words) =>
    open.indexOf(words),
  )
  expect(places).not.toContain(-1)
  expect(places).toEqual(places.toSorted((a, b) => a - b))
  expect(open).toContain('1 published point is dropped')
  expect(renderPlanText(outcome, noColour).before).toContain(change)
})

test('ten keys get a line, and the rest a count; the same finding on all is one item', async () => {
  const edits = { [OTHER_MASTER]: (text) => text + copies(14, replace('runner: mi355x', 'runner: mi355x-b')) }
  const { markdown, outcome } = await planOf(edits)
  const open = markdown.split('<details>')[0]
  expect(open.match(/: new key with 2 points/g)).toHaveLength(10)
  expect(open).toContain('- and 4 more keys (')
  for (const text of [open, renderGroupedFindingLines(outcome.findings, noColour).join('\n')]) {
    expect(text.match(/unknown-runner/g)).toHaveLength(1)
    expect(text).toMatch(/lacks the runner `mi355x-b`\. The same goes for .* and 5 more/)
  }
})

test('GPU-hours come from a stated duration, and are never guessed', async () => {
  expect(await openPart({ [CHANGELOG]: addEntry(SINGLE) })).toContain('How long they take is not known.')
  const agentic = { [CHANGELOG]: addEntry(AGENTIC) }
  // An hour each on 8, 4 and 4 GPUs.
  expect(await openPart(agentic)).toContain('At least 16 GPU-hours for 3 agentic jobs, by `duration`.')
  expect(await openPart(agentic, { queue: { labels: ['agentx-fast'] } })).not.toContain('GPU-hour')
})

test('a plan past 256 jobs is not of low risk', async () => {
  const base = { [OTHER_MASTER]: copies(130) }
  expect(await openPart({ [CHANGELOG]: addEntry('wren-*') }, { base })).toContain(
    '**Medium risk**: the plan is past 256 jobs.',
  )
  expect(await openPart({ [CHANGELOG]: addEntry('wren-*-1') }, { base })).not.toContain('past 256 jobs')
})

test('the saving of append-only is the difference between the two plans', async () => {
  const point = { [MASTER]: replace('conc-end: 16', 'conc-end: 32') }
  const whole = await planOf({ ...point, [CHANGELOG]: addEntry(SINGLE) })
  const appended = await planOf({ ...point, [CHANGELOG]: addEntry(SINGLE, { more: ['append-only: true'] }) })
  expect({ wholeJobs: whole.jobs.length, appendedJobs: appended.jobs.length }).toEqual({
    wholeJobs: 10,
    appendedJobs: 1,
  })
  expect(whole.markdown).toContain('would save 9 jobs.')
  expect(appended.markdown).not.toContain('would save')
  expect(await openPart({ ...point, [SCRIPT]: replace('0.90', '0.95'), [CHANGELOG]: addEntry(SINGLE) })).not.toContain(
    'would save',
  )
})

test('a flag whose value stays is not shown as changed', async () => {
  const { markdown } = await planOf({ [SCRIPT]: (text) => `${text}warm --tensor-parallel-size "$TP"\n` })
  expect(markdown).toContain(SCRIPT)
  expect(markdown).not.toMatch(/`\$TP` → `\$TP`/)
})

test.each([
  ['added', {}, 'srun\n'],
  ['edited', { [LAUNCHER]: 'salloc\n' }, 'srun\n'],
  ['removed', { [LAUNCHER]: 'salloc\n' }, null],
])('a launcher that is %s names the keys that it serves', async (verb, base, text) => {
  const open = await openPart({ [LAUNCHER]: text }, { base })
  expect(open).toContain(`\`launch_h200-east.sh\` ${verb}, for 2 keys: \`${SINGLE}\` and \`${AGENTIC}\``)
})

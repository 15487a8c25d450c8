// What the plan comment tells a reviewer about each kind of change.
import { expect, test } from 'vitest'
import { planOf } from '../../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SCRIPT,
  SINGLE,
} from '../../support/sample.mjs'
import { chain, pullRequest } from '../../support/scenarios.mjs'

async function commentFor(edits, options) {
  const { run, bodies } = await pullRequest(edits, options)
  const { summary } = await run()
  const [comment] = bodies('plan')
  return { comment, summary }
}

const markdownOf = async (edits, base) => (await planOf(edits, { base })).markdown
const expectLines = (text, ...lines) =>
  expect(text.replaceAll('\u00a0', ' ').split('\n')).toEqual(expect.arrayContaining(lines))
const touch = (text) => `${text}sleep 1\n`

test('a new image, new serve flags and swapped variables, stacked on another pull request', async () => {
  const script = chain(
    replace('0.90', '0.90 \\\n  --enable-mixed-chunk \\\n  --chunk-size=4096\n# --disable-cache'),
    replace('LOG_LEVEL=info', 'LOG_LEVEL=debug\nexport NEW_KERNEL=1'),
    replace('export OLD_KERNEL', '# export OLD_KERNEL'),
  )
  const { comment, summary } = await commentFor(
    {
      [MASTER]: replace('vllm:v1.0', 'vllm:v2.0'),
      [SCRIPT]: script,
      [CHANGELOG]: addEntry(SINGLE, { description: 'Mix chunks' }),
    },
    { base: { [SCRIPT]: (text) => `export OLD_KERNEL=1\n${text}` }, baseRef: 'earlier-work' },
  )
  expectLines(
    comment,
    '### Sweep plan: 9 jobs to run, 64 GPUs in all',
    '7 benchmarks and 2 evals for 1 key, selected by a new changelog entry.',
    '**Cost**: 9 jobs of 4 to 8 GPUs, on `h200`. How long they take is not known.',
    '**No warnings**',
    '- `Mix chunks`',
    '- `image`: `example/vllm:v1.0` → `example/vllm:v2.0`',
    '**8k1k** `tp8`: 4 🔶, 8 🔶, 16 🔶, 32 🔶E, 48 🔶E',
    '  - added `--enable-mixed-chunk`',
    '  - added `--chunk-size`: `4096`',
    '  - `LOG_LEVEL`: `info` → `debug`',
    '  - added `NEW_KERNEL`: `1`',
    '  - removed `OLD_KERNEL`: `1`',
  )
  expect(comment).toContain('Stacked on `earlier-work`')
  expect(comment).not.toContain('disable-cache')
  expect(`<!-- sweep-matrix:plan -->\n${summary.trim()}`).toBe(comment)
})

test('a dropped digest and a raised conc-start, with no entry', async () => {
  const base = {
    [MASTER]: chain(replace('vllm:v1.0', 'vllm:v1.0@sha256:abc'), replace('conc-start: 4', 'conc-start: 1')),
  }
  const { comment } = await commentFor({ [MASTER]: SAMPLE[MASTER] }, { base })
  expectLines(
    comment,
    '7 benchmarks and 2 evals for 1 key, selected by new points.',
    '**2 warnings**',
    '- `image`: `example/vllm:v1.0@sha256:abc` → `example/vllm:v1.0`',
    '- `conc-start`: `1` → `4` on `8k1k tp8`',
    '**8k1k** `tp8`: 1 🔻, 2 🔻, 4 🔶, 8 🔶, 16 🔶, 32 🔶E, 48 🔶E',
  )
  expect(comment.split('<details>')[0]).toMatch(/no changelog entry.*loses its `@sha256:` digest/s)
})

test('expert-parallel points, which mean something only once the script reads EP_SIZE', async () => {
  const rows =
    '- { tp: 8, ep: 8, conc-list: [4] }\n          - { tp: 4, ep: 4, conc-list: [4, 8] }\n          - { tp: 8, conc'
  const edits = { [MASTER]: replace('- { tp: 8, conc', rows), [CHANGELOG]: addEntry(SINGLE) }
  expect((await commentFor(edits)).comment).toContain(`\`${SCRIPT}\` never reads \`EP_SIZE\``)
  const reading = replace(
    'vllm serve',
    'if [ "$EP_SIZE" -gt 1 ]; then\n  EP="--enable-expert-parallel"\nfi\nvllm serve $EP',
  )
  expectLines(
    (await commentFor({ ...edits, [SCRIPT]: reading })).comment,
    '**No warnings**',
    '| `tp8 ep8` | 🟢 |  |  |  |  |',
    '| `tp4 ep4` | 🟢 | 🟢 |  |  |  |',
    '| `tp8` | ⚪ | ⚪ | ⚪ | ⚪E | ⚪E |',
    '  - added `--enable-expert-parallel`',
    '  - now reads `EP_SIZE`',
  )
})

test('a script that takes over from a deleted one, and an edit that is no flag', async () => {
  const specific = SCRIPT.replace('.sh', '_vllm.sh')
  const text = await markdownOf({ [specific]: null }, { [specific]: 'vllm serve -tp 4\n' })
  expectLines(text, `- \`${SCRIPT}\` now serves in place of \`${specific}\``)
  expect(text).toContain(`This launch file now serves in place of \`${specific}\`, and no job runs`)
  expectLines(await markdownOf({ [SCRIPT]: touch }), `- \`${SCRIPT}\` changed: see its diff`)
})

test('defaults, values that swap branches, and a flag that leaves one of two commands', async () => {
  const script = (seqs, a, b, flag) =>
    `: "\${SEQS:=${seqs}}"\nif x; then A=${a}; serve --fast; else A=${b}; serve ${flag}; fi\n`
  const text = await markdownOf({ [SCRIPT]: script(512, 0, 1, '') }, { [SCRIPT]: script(128, 1, 0, '--fast') })
  expectLines(
    text,
    '  - `SEQS`: `128` → `512`',
    '  - `A`: `1` and `0` → `0` and `1`',
    '  - `--fast`: in 2 places → in 1 place',
  )
})

test("a worker's settings, and a recipe file", async () => {
  const text = await markdownOf({
    [MASTER]: replace(':override_fast', ':slow'),
    'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml': 'name: new\n',
  })
  expect(text).toContain(
    '- `prefill.CONFIG_FILE`: `recipes/heron/1p2d.yaml:override_fast` → `recipes/heron/1p2d.yaml:slow`',
  )
  expectLines(
    text,
    '| `p1x4ep4dpa d2x8 1p2d.yaml:slow` | 🟢 | 🟢E |',
    '| `p1x4ep4dpa d2x8 1p2d.yaml:override_fast` | 🔻 | 🔻 |',
  )
  expectLines(text, '- `benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml` changed')
})

test.each([300, 1500])('with %i keys it drops detail, never totals or warnings', async (size) => {
  const keys = Array.from({ length: size }, (_, index) => `wren-${index}`)
  const { comment, summary } = await commentFor({
    [OTHER_MASTER]: keys
      .map((key) =>
        KEYS[OTHER].replace(OTHER, key).replace('wren-8b', key).replace('runner: mi355x', 'runner: mi355x-b'),
      )
      .join(''),
  })
  expect({ commentFits: comment.length <= 65_536, summaryFits: Buffer.byteLength(summary) <= 1024 * 1024 }).toEqual({
    commentFits: true,
    summaryFits: true,
  })
  for (const words of [
    `${(size * 3).toLocaleString('en')} jobs`,
    `and ${(size - 9).toLocaleString('en')} more`,
    'no-entry',
    'unknown-runner',
    'matrix-too-big',
    'job summary',
  ])
    expect(comment).toContain(words)
  expect(summary.length).toBeGreaterThan(comment.length)
})

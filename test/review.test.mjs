import { describe, expect, test } from 'vitest'
import { planOf } from './support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  replace,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SHOWCASE,
  SINGLE,
} from './support/sample.mjs'
import { chain, pullRequest } from './support/scenarios.mjs'

async function commentFor(edits, options) {
  const { run, bodies } = await pullRequest(edits, options)
  const { summary } = await run()
  const [comment] = bodies('plan')
  return { comment, summary }
}

const markdownOf = async (edits, base) => (await planOf(edits, { base })).markdown
const expectLines = (text, ...lines) => expect(text.split('\n')).toEqual(expect.arrayContaining(lines))
const touch = (text) => `${text}sleep 1\n`

describe('the plan comment', () => {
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
      '| `h200` | 7 | 2 | 4 to 8 | 64 |',
      '**No warnings**',
      '- `Mix chunks`',
      '- `image`: `example/vllm:v1.0` → `example/vllm:v2.0`',
      '| `tp8` | 🔶 | 🔶 | 🔶 | 🔶E | 🔶E |',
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
      '| 8k1k | 1 | 2 | 4 | 8 | 16 | 32 | 48 |',
      '| `tp8` | 🔻 | 🔻 | 🔶 | 🔶 | 🔶 | 🔶E | 🔶E |',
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

  test.each([150, 1500])('with %i keys it drops detail, never totals or warnings', async (size) => {
    const keys = Array.from({ length: size }, (_, index) => `wren-${index}`)
    const { comment, summary } = await commentFor({
      [OTHER_MASTER]: keys
        .map((key) =>
          KEYS[OTHER].replace(OTHER, key).replace('wren-8b', key).replace('runner: mi355x', 'runner: mi355x-b'),
        )
        .join(''),
    })
    expect([comment.length <= 65_536, Buffer.byteLength(summary) <= 1024 * 1024]).toEqual([true, true])
    for (const words of [
      `${(size * 3).toLocaleString('en')} jobs`,
      `${(size * 2 + 2).toLocaleString('en')} warnings`,
      'no-entry',
      'unknown-runner',
      'matrix-too-big',
      'job summary',
    ])
      expect(comment).toContain(words)
    expect(summary.length).toBeGreaterThan(comment.length)
  })
})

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
])('%s risk: %s', async (level, path) => {
  const text = await markdownOf({ [path]: `${SAMPLE[path] ?? ''}# edited\n`, 'README.md': 'Hello' })
  const line = text.split('\n').find((one) => one.startsWith(`- Paths of ${level.toLowerCase()} risk: `))
  expect(text).toContain(`\n**${level} risk**: `)
  expect([line.includes(`\`${path}\``), line.includes('`README.md`')]).toEqual([true, level === 'Low'])
})

test("owners come from the base's CODEOWNERS, by GitHub's rules", async () => {
  const rules = [
    '\ufeff* @all',
    '*.js @js # remark',
    'docs/* @docs a@example.com',
    '/build/ @build',
    'apps/ @org/apps',
    '/apps/free',
    '**/logs @logs',
    'my\\ file @space',
    '!a.js @negated',
    '[ab].js @range',
    'a.js nobody',
  ]
  const files = [
    'a.js',
    'A.JS',
    'docs/a.txt',
    'docs/deep/b.txt',
    'build/x/y',
    'src/build/z',
    'src/apps/m',
    'apps/free/n',
    'deep/logs/o',
    'my file',
  ]
  const edits = { ...Object.fromEntries(files.map((path) => [path, 'x'])), '.github/CODEOWNERS': '* @self' }
  const text = await markdownOf(edits, { '.github/CODEOWNERS': rules.join('\r\n'), CODEOWNERS: '* @second' })
  expect(text.split('\n').filter((line) => line.startsWith('- `@'))).toEqual([
    '- `@all` for `.github/CODEOWNERS`, `A.JS`, `docs/deep/b.txt` and `src/build/z`',
    '- `@js` for `a.js`',
    '- `@build` for `build/x/y`',
    '- `@logs` for `deep/logs/o`',
    '- `@docs` and `a@example.com` for `docs/a.txt`',
    '- `@space` for `my file`',
    '- `@org/apps` for `src/apps/m`',
  ])
})

describe('launch files', () => {
  const specific = SCRIPT.replace('.sh', '_vllm.sh')
  const recipe = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
  const run = { [CHANGELOG]: addEntry(SINGLE) }
  const SCRIPTS = { args: ['--select', 'scripts'] }

  test.each([
    [[SINGLE], { [SCRIPT]: touch }],
    [[SINGLE], { [specific]: 'new' }],
    [[MULTI], { [recipe]: replace('1p2d-fast', 'faster') }],
    [[], { 'benchmarks/multi_node/srt-slurm-recipes/other/1p2d.yaml': 'name: same' }],
    [[], { 'benchmarks/benchmark_lib.sh': 'shared', 'runners/launch_h200-east.sh': 'shared' }],
    [[], { [SCRIPT]: null, [specific]: SAMPLE[SCRIPT] }],
  ])('select: scripts picks %j for case %#', async (keys, edits) => {
    expect(await planOf(edits, SCRIPTS)).toMatchObject({ 'config-keys': keys, findings: [] })
  })

  test('the settings name other scripts', async () => {
    const base = { [SETTINGS]: 'launch-files:\n  single-node: launch/{framework}.sh\n', 'launch/sglang.sh': 'old\n' }
    expect((await planOf({ 'launch/sglang.sh': touch }, { base, ...SCRIPTS })).keys).toEqual([OTHER])
  })

  test.each([
    ['missing-script', `Tried \`${specific}\` and \`${SCRIPT}\``, { ...run, [SCRIPT]: null }],
    ['missing-script', 'heron_fp8_h200_mtp.sh', { ...run, [MASTER]: replace('tp: 4,', 'tp: 4, spec-decoding: mtp,') }],
    [
      'missing-script',
      'heron_fp8_h200_trt.sh',
      { ...run, [MASTER]: replace('framework: vllm', 'framework: trt') },
      { [SETTINGS]: 'rules: { name-mismatch: off }' },
    ],
    ['missing-script', `\`${recipe}\` is gone`, { [recipe]: null }],
    ['shadowed-script', `\`${specific}\` is more specific`, { ...run, [SCRIPT]: touch }, { [specific]: 'x' }],
    ['unread-variable', 'DP_ATTENTION', { ...run, [MASTER]: replace('tp: 4,', 'tp: 4, dp-attn: true,') }],
    ['launch-file-not-run', `no job runs for \`${SINGLE}\``, { [SCRIPT]: touch }],
  ])('%s: %s', async (rule, words, edits, base) => {
    expect((await planOf(edits, { base })).findings).toMatchObject([
      { rule, level: 'warning', message: expect.stringContaining(words) },
    ])
  })

  test('a recipe file of another repository, and a repository with no benchmarks/, get no warning', async () => {
    expect((await planOf({ [CHANGELOG]: addEntry(MULTI) }, { base: { [recipe]: null } })).findings).toEqual([])
    const base = Object.fromEntries(
      Object.keys(SAMPLE)
        .filter((path) => path.startsWith('benchmarks/'))
        .map((path) => [path, null]),
    )
    expect((await planOf({ [MASTER]: SHOWCASE[MASTER], ...run }, { base })).findings).toEqual([])
  })
})

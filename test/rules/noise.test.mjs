// What a change is not told: old faults of keys that do not run, and one cause many times over.
import { describe, expect, test } from 'vitest'
import { buildPlanFile } from '../../src/render/outputs.ts'
import { planOf, validationOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  MULTI,
  OTHER,
  OTHER_MASTER,
  replace,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'

const RECIPE_FILE = 'benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml'
const TWICE = 'serve --port 1 --port 2\n'
const prepend = (line) => (text) => `${line}\n${text}`

describe('an old fault', () => {
  const base = { [SCRIPT]: TWICE }
  const comment = { [SCRIPT]: prepend('# The port is fixed.') }

  test('is hidden, at any line, while its key does not run', async () => {
    expect((await planOf({ ...comment, [CHANGELOG]: addEntry(OTHER) }, { base })).rules).toEqual([])
  })

  test('shows when its key runs', async () => {
    expect((await planOf({ [CHANGELOG]: addEntry(SINGLE) }, { base })).rules).toEqual(['flag-twice'])
  })

  test('is hidden when an entry selects its key and gives it no job', async () => {
    const agenticOnly = { [CHANGELOG]: addEntry('*', { more: ['scenario-type: [agentic-coding]'] }) }
    const plan = await planOf({ ...comment, ...agenticOnly }, { base })
    expect(plan.keys).toContain(SINGLE)
    expect(plan.rules).not.toContain('flag-twice')
  })

  test('shows when one of the keys that share its script runs', async () => {
    const sibling = KEYS[SINGLE].replace(SINGLE, `${SINGLE}-next`).replace('v1.0', 'v2.0')
    const shared = { ...base, [MASTER]: (text) => text + sibling }
    expect((await planOf(comment, { base: shared })).rules).toEqual([])
    const running = await planOf({ ...comment, [CHANGELOG]: addEntry(`${SINGLE}-next`) }, { base: shared })
    expect(running.rules).toContain('flag-twice')
  })

  test('does not hide a new one of the same rule, nor a warning about the change', async () => {
    const { findings } = await planOf({ [SCRIPT]: prepend('serve --host a --host b') }, { base })
    expect(findings).toMatchObject([{ rule: 'flag-twice', line: 1 }, { rule: 'launch-file-not-run' }])
  })

  test('shows if the settings make it an error', async () => {
    const strict = { ...base, [SETTINGS]: 'rules: { flag-twice: error }\n' }
    expect(await planOf(comment, { base: strict })).toMatchObject({ code: 1, rules: ['flag-twice'] })
  })

  test('is hidden for a key that only loses points, even if its words change', async () => {
    const wrongConcs = { [RECIPE_FILE]: replace('  name: 1p2d\n', '  benchmark: { concurrencies: 4 }\n') }
    const losePoint = { [MASTER]: replace('[64, 8]', '[64]') }
    expect((await planOf(losePoint, { base: wrongConcs })).rules).toEqual([])
    expect((await planOf({ ...losePoint, ...wrongConcs })).rules).toContain('recipe-conc')
  })

  test.each([
    ['runners/launch_h200-east.sh', SINGLE, ['flag-twice']],
    ['runners/launch_h200-east.sh', OTHER, []],
    ['benchmarks/benchmark_lib.sh', OTHER, ['flag-twice']],
  ])('in %s, while %s runs, gives %j', async (path, key, rules) => {
    const edits = { [path]: prepend('# A comment.'), [CHANGELOG]: addEntry(key) }
    expect((await planOf(edits, { base: { [path]: TWICE } })).rules).toEqual(rules)
  })
})

describe('findings with one cause', () => {
  const scriptOf = (name) => `benchmarks/single_node/fixed_seq_len/${name}_fp4_mi355x.sh`
  const keysOf = (names) => names.map((name) => KEYS[OTHER].replaceAll('wren', name)).join('')
  const scripts = (names, text) => Object.fromEntries(names.map((name) => [scriptOf(name), text]))
  const flock = (names) => ({ [OTHER_MASTER]: keysOf(names), ...scripts(names, 'serve\n') })
  const FOUR = ['crow', 'dove', 'gull', 'jay']

  test('are one finding for an edit to many scripts, with the others as related places', async () => {
    const { findings, stderr } = await planOf(scripts(FOUR, 'serve --fast\n'), { base: flock(FOUR) })
    const related = FOUR.slice(1).map((name) => ({ file: scriptOf(name), line: 1 }))
    expect(findings).toMatchObject([{ rule: 'launch-file-not-run', file: scriptOf('crow'), related }])
    expect(stderr).toContain(`The same goes for \`${scriptOf('dove')}:1\`, `)
  })

  test("name their other places in the plan file's message too", async () => {
    const { outcome } = await planOf(scripts(FOUR, 'serve --fast\n'), { base: flock(FOUR) })
    const [found] = buildPlanFile(outcome).findings
    expect(found.message).toContain(scriptOf('jay'))
    expect(
      Object.keys(JSON.parse(JSON.stringify(found)))
        .sort()
        .join(),
    ).toBe('file,fix,level,line,message,related,rule')
  })

  test('stay apart for a few', async () => {
    const { findings } = await planOf(scripts(FOUR.slice(1), 'serve --fast\n'), { base: flock(FOUR) })
    expect(findings.map(({ file }) => file)).toEqual(FOUR.slice(1).map(scriptOf))
  })

  test('are one finding for a line that two keys run', async () => {
    const next = `${MULTI}-next`
    const sibling = KEYS[MULTI].replace(MULTI, next).replace('[64, 8]', '[128]')
    const stale = replace('name: 1p2d\n', 'model: { container: "example/dynamo:v1" }\n')
    const edits = { [RECIPE_FILE]: stale, [CHANGELOG]: addEntry([MULTI, next]) }
    const { findings } = await planOf(edits, { base: { [MASTER]: (text) => text + sibling } })
    const aboutImage = findings.filter(({ rule }) => rule === 'recipe-image')
    expect(aboutImage).toMatchObject([{ key: MULTI, related: [{ key: next }] }])
  })

  test('name the other keys', async () => {
    const plan = await planOf({ [OTHER_MASTER]: (text) => text.replaceAll('v3.0', 'v3.1') }, { base: flock(FOUR) })
    expect(plan.rules).toEqual(['no-entry'])
    expect(plan.stderr).toContain('The same goes for `dove-fp4-mi355x-sglang` (line 15), `gull-fp4-mi355x-sglang`')
  })

  test('stay one for each key in validate', async () => {
    const { findings } = await validationOf({ ...flock(FOUR), ...scripts(FOUR, TWICE) })
    expect(findings.map(({ key }) => key)).toEqual(FOUR.map((name) => `${name}-fp4-mi355x-sglang`))
  })

  test("are one finding for a key's copies of a recipe file", async () => {
    const row = KEYS[MULTI].slice(KEYS[MULTI].indexOf('          - conc-list'))
    const stale = SAMPLE[RECIPE_FILE].replace('name: 1p2d\n', 'model: { container: "example/dynamo:v1" }\n')
    const copy = RECIPE_FILE.replace('1p2d', 'copy')
    const { findings } = await planOf({
      [MASTER]: replace(row, row + row.replace('1p2d', 'copy')),
      [RECIPE_FILE]: stale,
      [copy]: stale,
      [CHANGELOG]: addEntry(MULTI),
    })
    expect(findings).toMatchObject([{ rule: 'recipe-image', file: RECIPE_FILE, related: [{ file: copy, line: 2 }] }])
  })
})

test('missing-kv-transfer is not raised in a project whose disaggregated keys all lack the field', async () => {
  const withoutField = { [MASTER]: replace('  kv-p2p-transfer: nixl\n', '') }
  const run = { [CHANGELOG]: addEntry(MULTI) }
  expect((await planOf(run, { base: withoutField })).rules).toEqual([])

  const sibling = { [OTHER_MASTER]: (text) => text + KEYS[MULTI].replace(MULTI, `${MULTI}-next`) }
  expect((await planOf(run, { base: { ...withoutField, ...sibling } })).rules).toContain('missing-kv-transfer')
})

test.each([
  [512, []],
  [64, ['unread-variable']],
])('a script that passes the flag by itself, with dp-attn at %d, gives %j', async (conc, rules) => {
  const script = 'if [ "$CONC" -ge 512 ]; then serve --enable-dp-attention; else serve; fi\n'
  const base = { 'benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh': script }
  const addRow = (text) => `${text}          - { tp: 1, dp-attn: true, conc-list: [${conc}] }\n`
  expect((await planOf({ [OTHER_MASTER]: addRow, [CHANGELOG]: addEntry(OTHER) }, { base })).rules).toEqual(rules)
})

test.each([
  ['v3.0', 'nightly-20260529', []],
  ['v3.0', 'nightly-a8cfae0b-rocm7', []],
  ['v3.0', 'nightly', ['digest-dropped']],
  ['v3.0', 'v3.1-ubuntu2404', ['digest-dropped']],
  ['nightly-20260529', 'nightly-20260529', ['digest-dropped']],
])('a move from %s with a digest to %s without gives %j', async (from, to, rules) => {
  const base = { [OTHER_MASTER]: replace('v3.0', `${from}@sha256:4f2a`) }
  const edits = { [OTHER_MASTER]: replace(`${from}@sha256:4f2a`, to), [CHANGELOG]: addEntry(OTHER) }
  expect((await planOf(edits, { base })).rules).toEqual(rules)
})

test.each([
  [['v2.9', 'v3.0'], []],
  [['v3.0', 'v2.9'], ['described-image']],
])('entries that name %j in turn, for a key that runs v3.0, give %j', async (tags, rules) => {
  const [first, second] = tags.map((tag) => addEntry(OTHER, { description: `Use example/sglang:${tag}` }))
  expect((await planOf({ [CHANGELOG]: (text) => second(first(text)) })).rules).toEqual(rules)
})

test("a container's options may repeat, also where a variable names the program", async () => {
  const script = '$ENGINE run --cap-add=A --cap-add=B --ulimit memlock=-1 --ulimit stack=1 image\n'
  expect((await planOf({ [SCRIPT]: script, [CHANGELOG]: addEntry(SINGLE) })).rules).toEqual([])
})

// Changes that could lose jobs with a green check, or start jobs that nobody asked for.
import { describe, expect, test } from 'vitest'
import { planOf, validationOf } from './support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  entry,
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
  SINGLE,
} from './support/sample.mjs'
import { chain, NO_CHANGES } from './support/scenarios.mjs'

const NOTHING = { jobs: [], findings: [], changes: NO_CHANGES }
const moved = (from, to) => ({ [from]: null, [to]: SAMPLE[from] })
const SCRIPTS = { args: ['--select', 'scripts'] }

describe('files that drop out of sight', () => {
  const inGithub = Object.assign({}, ...[MASTER, OTHER_MASTER, RUNNERS].map((path) => moved(path, `.github/${path}`)))
  const stray = { 'configs/new-master.yaml': KEYS[OTHER].replace(OTHER, 'new') }

  test('a second config folder may not hide the first, unless the settings choose it', async () => {
    expect(await planOf(stray, { base: inGithub })).toMatchObject({ code: 1, rules: ['hidden-folder'] })
    expect((await planOf({ ...stray, [SETTINGS]: 'config-dir: configs' }, { base: inGithub })).keys).toEqual(['new'])
    const chosen = { ...inGithub, ...stray, [SETTINGS]: 'config-dir: .github/configs' }
    expect((await planOf({ [SETTINGS]: null }, { base: chosen })).rules).toEqual(['hidden-folder'])
  })

  test('to remove the file that hid a folder selects nothing', async () => {
    expect((await planOf({ 'configs/new-master.yaml': null }, { base: { ...inGithub, ...stray } })).jobs).toEqual([])
  })

  test.each(['', '# gone\n', '{}\n', null])('a master file that becomes %j gets a warning', async (text) => {
    expect((await planOf({ [OTHER_MASTER]: text })).findings).toMatchObject([
      { rule: 'emptied-master', file: OTHER_MASTER },
    ])
  })

  test('but not if its keys move, or retire', async () => {
    expect(await planOf({ [OTHER_MASTER]: null, [MASTER]: (text) => text + KEYS[OTHER] })).toMatchObject(NOTHING)
    expect(
      (await planOf({ [OTHER_MASTER]: '', [CHANGELOG]: addEntry(OTHER, { more: ['retired: true'] }) })).rules,
    ).toEqual([])
  })

  test.each([
    'configs/amd-master.yml',
    'configs/amd_master.yaml',
    'configs/AMD-Master.YAML',
    'configs/amd-master.yaml.txt',
    'configs/amd.yaml',
    'configs/amd/amd-master.yaml',
    'config/amd-master.yaml',
    '.github/configs/amd-master.yaml',
    'amd-master.yaml',
  ])('%s gets a warning, and to mend it selects nothing', async (path) => {
    const broken = moved(OTHER_MASTER, path)
    const warning = { rule: 'ignored-file', file: path, fix: `Rename it to \`${OTHER_MASTER}\`.` }
    expect((await planOf(broken)).findings).toMatchObject([warning, { rule: 'emptied-master' }])
    expect(await planOf({ [path]: null, [OTHER_MASTER]: KEYS[OTHER] }, { base: broken })).toMatchObject(NOTHING)
  })

  test('a key that is edited while its file is mended runs', async () => {
    const edits = { 'configs/amd-master.yml': null, [OTHER_MASTER]: KEYS[OTHER].replace('v3.0', 'v4') }
    expect((await planOf(edits, { base: moved(OTHER_MASTER, 'configs/amd-master.yml') })).changes.modified).toEqual([
      OTHER,
    ])
  })

  test.each([
    [CHANGELOG, 'perf_changelog.yaml'],
    [CHANGELOG, 'configs/perf-changelog.yaml'],
    [RUNNERS, 'configs/runner.yml'],
  ])('%s as %s is found by validate, and to mend it selects nothing', async (meant, path) => {
    expect((await validationOf(moved(meant, path))).findings).toContainEqual(
      expect.objectContaining({ rule: 'ignored-file', file: path }),
    )
    expect(await planOf({ [path]: null, [meant]: SAMPLE[meant] }, { base: moved(meant, path) })).toMatchObject(NOTHING)
  })

  test('other files with such names get no warning', async () => {
    const others = ['configs/deprecated/old-master.yaml', 'test/fixtures/a-master.yaml'].map((path) => [
      path,
      KEYS[OTHER],
    ])
    expect(await planOf({ ...Object.fromEntries(others), 'k8s/spark-master.yaml': 'kind: Pod\n' })).toMatchObject(
      NOTHING,
    )
  })

  test('a link serves as the file that it leads to, within the repository', async () => {
    const base = {
      [SCRIPT]: { linkTo: '../../../tools/link.sh' },
      'tools/link.sh': { linkTo: 'serve.sh' },
      'tools/serve.sh': 'serve',
    }
    expect((await planOf({ 'tools/serve.sh': 'serve --fast' }, { base, ...SCRIPTS })).keys).toEqual([SINGLE])
    expect((await planOf({ [SCRIPT]: 'serve' }, { base, ...SCRIPTS })).keys).toEqual([])
    for (const linkTo of ['gone.sh', '/serve.sh', '../../../../../tools/serve.sh', 'link.sh'])
      expect((await planOf({ 'tools/link.sh': { linkTo } }, { base })).rules).toEqual(['missing-script'])
  })

  test('a script directly in single_node/ serves only where there is no fixed_seq_len/', async () => {
    const edits = { ...moved(SCRIPT, SCRIPT.replace('fixed_seq_len/', '')), [CHANGELOG]: addEntry(SINGLE) }
    expect((await planOf(edits)).rules).toEqual(['missing-script'])
    expect(
      (await planOf(edits, { base: { [SCRIPT.replace('heron_fp8_h200', 'wren_fp4_mi355x')]: null } })).rules,
    ).toEqual([])
  })

  test('a mistyped runners-file stops generate too', async () => {
    const options = {
      base: { [SETTINGS]: 'runners-file: runers.yaml' },
      args: ['--generate', 'full-sweep --runner-node-filter east'],
    }
    expect((await planOf({}, options)).rules).toEqual(['missing-file'])
  })
})

describe('sweeps that nobody asked for', () => {
  const points = (count) => ({
    [OTHER_MASTER]: replace('[16, 64]', `[${Array.from({ length: count }, (_, index) => index + 1)}]`),
  })

  test('over 256 jobs of unnamed keys get a warning', async () => {
    expect((await planOf(points(254))).rules).toEqual(['no-entry'])
    expect((await planOf(points(255))).rules).toEqual(['no-entry', 'unasked-sweep', 'matrix-too-big'])
    expect((await planOf({ ...points(255), [CHANGELOG]: addEntry(OTHER) })).rules).toEqual(['matrix-too-big'])
  })

  test.each([
    'no-evals: false',
    'retired: no',
    'scenario-type: [agentic-coding, fixed-seq-len]',
    'eval-min-prefill-ep: 1',
  ])('%s on an old entry is no edit', async (line) => {
    expect(await planOf({ [CHANGELOG]: (text) => `${text}  ${line}\n` })).toMatchObject(NOTHING)
  })
})

describe('rule levels apply before one finding hides another', () => {
  test('a lowered error holds back no warning', async () => {
    const base = { [SETTINGS]: 'rules: { old-entry-changed: off, no-entry: error }' }
    const edits = { [CHANGELOG]: replace('Add Heron', 'Add the heron'), [OTHER_MASTER]: replace('v3.0', 'v4') }
    expect(await planOf(edits, { base })).toMatchObject({ code: 1, rules: ['no-entry'] })
  })

  test.each([
    ['{}', ['no-entry']],
    ['{ no-entry: off }', ['launch-file-not-run']],
    ['{ launch-file-not-run: error }', ['launch-file-not-run', 'no-entry']],
  ])('with %s', async (levels, rules) => {
    const edits = { [MASTER]: replace('v1.0', 'v2'), [SCRIPT]: replace('0.90', '0.8') }
    expect(
      (await planOf(edits, { base: { [SETTINGS]: `rules: ${levels}` }, args: ['--select', 'changelog'] })).rules,
    ).toEqual(rules)
  })
})

describe('entries are paired by what they say', () => {
  const log = (...entries) => ({ [CHANGELOG]: entries.join('') })
  const one = (key, description, link = 'XXX') => entry(key, { description, link })
  const tuned = one(OTHER, 'Tune: batch')

  test.each([
    ['one of two equal ones is removed', [tuned, one(SINGLE, 'a'), tuned], [tuned, one(SINGLE, 'a')], []],
    [
      'the twin with the placeholder is removed',
      [tuned, one(OTHER, 'Tune: batch', 'x/pull/3')],
      [one(OTHER, 'Tune: batch', 'x/pull/3')],
      [],
    ],
    ['pr_link is mended', [tuned.replace('pr-link', 'pr_link')], [tuned], []],
    ['a link is added', [tuned.replace(/ +pr-link.*\n/, '')], [tuned], []],
    ['config_keys is mended', [tuned.replace('config-keys', 'config_keys')], [tuned], []],
    [
      'a description is quoted',
      [tuned.replace('"Tune: batch"', 'Tune: batch')],
      [one(OTHER, 'Tune: batch', 'pull/3')],
      [],
    ],
    [
      'a new one stands before the mended one',
      [tuned.replace(/ +description.*\n/, '')],
      [one(SINGLE, 'a'), tuned],
      [SINGLE],
    ],
    ['the new one has the same key', [`${tuned}  by: me\n`], [one(OTHER, 'More'), tuned], [OTHER]],
  ])('%s', async (_, before, after, keys) => {
    expect(await planOf(log(...after), { base: log(...before) })).toMatchObject({ code: 0, keys })
  })

  test('a new entry is not taken for a faulty one that was removed', async () => {
    const plan = await planOf(log(one(OTHER, 'More')), { base: log(`${tuned}  by: me\n`) })
    expect(plan.rules).toContain('old-entry-changed')
  })

  test.each([
    ['heron-fp8-h200-agentic', 'Did you mean `heron-fp8-gb200-dynamo-agentic`? This change edits it'],
    ['wren-fp4-mi355x-sglng', `Did you mean \`${OTHER}\``],
    [MULTI, '`retired: true`'],
  ])('the hint for %s', async (typed, hint) => {
    const edits = {
      [MASTER]: chain(replace(KEYS[MULTI], ''), replace('[16, 32]', '[16]')),
      [CHANGELOG]: addEntry(typed),
    }
    expect((await planOf(edits)).stderr).toContain(hint)
  })
})

test.each([
  ['a no-break space (U+00A0)', OTHER_MASTER, 'v3.0', 'v3.0\u00a0'],
  ['a zero-width space (U+200B)', OTHER_MASTER, 'wren-8b', 'wren\u200b-8b'],
  ['a curly quote (U+201C)', OTHER_MASTER, 'runner: mi355x', 'runner: \u201cmi355x\u201d'],
  ['a space (U+0020)', OTHER_MASTER, 'example/sglang:v3.0', '"example/sglang:v3.0 "'],
  ['a line break (U+000A)', OTHER_MASTER, 'example/sglang:v3.0', '|\n    example/sglang:v3.0'],
  ['an invisible character (U+200E)', MASTER, '1p2d.yaml', '1p2d\u200e.yaml'],
  ['a no-break space (U+00A0)', RUNNERS, 'north_0', 'north_0\u00a0'],
])('a pasted value with %s is an error', async (words, file, from, to) => {
  const findings = [{ rule: 'invalid-value', file, message: expect.stringContaining(words) }]
  expect(await planOf({ [file]: replace(from, to) })).toMatchObject({ code: 1, findings })
})

test('a quoted number with a leading zero is decimal', async () => {
  expect((await planOf({ [OTHER_MASTER]: replace('[16, 64]', '["010"]') })).jobs).toMatchObject([{ conc: 10 }])
})

test.each(['additional-settings', 'srt-recipe', 'eval-srt-recipe'])(
  '%s, declared on the config, is no crash',
  async (name) => {
    const edits = { [OTHER_MASTER]: replace('  multinode', `  ${name}: 5\n  multinode`) }
    const plan = await planOf(edits, { base: { [SETTINGS]: `extra-fields: { config: ${name} }` } })
    expect([plan.rules, plan.markdown]).toEqual([
      [name.includes('srt') ? 'unknown-field' : 'no-entry'],
      expect.stringContaining(name),
    ])
  },
)

test.each([
  ['apps/*/*', ['apps/a/b']],
  ['/apps/*', ['apps/c']],
  ['apps/**/b', ['apps/a/b', 'apps/a/deep/b']],
  ['a/', ['apps/a/b', 'apps/a/deep/b']],
  ['c/', []],
])('CODEOWNERS: %s', async (pattern, paths) => {
  const edits = { 'apps/a/b': '', 'apps/a/deep/b': '', 'apps/c': '' }
  const { outcome } = await planOf(edits, { base: { '.github/CODEOWNERS': `${pattern} @team` } })
  expect(outcome.review.owners.flatMap((one) => one.paths)).toEqual(paths)
})

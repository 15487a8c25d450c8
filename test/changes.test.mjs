import { describe, expect, test } from 'vitest'
import { planOf } from './support/in-memory.mjs'
import {
  AGENTIC,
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
  SETTINGS,
  SINGLE,
} from './support/sample.mjs'
import { chain, NO_CHANGES } from './support/scenarios.mjs'

const newImage = replace('sglang:v3.0', 'sglang:v3.1')

describe('changed keys', () => {
  test('a key with new points runs whole, after the entries, with a warning', async () => {
    const plan = await planOf({ [OTHER_MASTER]: replace('[16, 64]', '[16, 64, 128]'), [CHANGELOG]: addEntry(MULTI) })
    expect(plan).toMatchObject({ keys: [MULTI, OTHER], rules: ['no-entry'], changes: { modified: [OTHER] } })
    expect(plan.jobs.filter(({ kind }) => kind === 'single-node').map(({ conc }) => conc)).toEqual([16, 64, 128])
  })

  test.each([
    ['changelog', [MULTI]],
    ['config', [OTHER]],
  ])('select: %s', async (select, keys) => {
    const plan = await planOf(
      { [OTHER_MASTER]: newImage, [CHANGELOG]: addEntry(MULTI) },
      { args: ['--select', select] },
    )
    expect(plan).toMatchObject({ keys, changes: { modified: [OTHER] } })
  })

  test('a key that only loses points, or is removed, is listed and does not run', async () => {
    const plan = await planOf({ [OTHER_MASTER]: replace('[16, 64]', '[16]'), [MASTER]: replace(KEYS[MULTI], '') })
    expect(plan).toMatchObject({ jobs: [], findings: [], changes: { added: [], removed: [MULTI], modified: [OTHER] } })
    expect(plan.reason).toContain('only lose points')
  })

  test('hardware facts change the keys that offload', async () => {
    expect((await planOf({ [RUNNERS]: replace('1_000_000', '2_000_000') })).changes).toEqual({
      ...NO_CHANGES,
      modified: [AGENTIC],
    })
  })

  test('an empty additional-settings is no change', async () => {
    const plan = await planOf({ [MASTER]: replace('num-worker: 2,', 'num-worker: 2, additional-settings: [],') })
    expect(plan.changes.modified).toEqual([])
  })

  test('an edit to an anchor changes every key that uses it', async () => {
    const base = {
      [OTHER_MASTER]: `${KEYS[OTHER].replace(':\n', ': &wren\n')}copy:\n  <<: *wren\n  model: other\npinned:\n  <<: *wren\n  image: pinned\n`,
    }
    expect((await planOf({ [OTHER_MASTER]: newImage }, { base })).changes.modified).toEqual(['copy', OTHER])
  })

  test('files in subfolders are not read', async () => {
    expect(await planOf({ 'configs/deprecated/old-master.yaml': 'old: [' })).toMatchObject({
      changes: NO_CHANGES,
      findings: [],
    })
  })

  test('a move of the config folder, with the setting that follows it, is no change', async () => {
    const moved = [MASTER, OTHER_MASTER, RUNNERS].flatMap((path) => [
      [path, null],
      [`perf/${path}`, SAMPLE[path]],
    ])
    const plan = await planOf({ ...Object.fromEntries(moved), [SETTINGS]: 'config-dir: ./perf/configs/\n' })
    expect(plan).toMatchObject({ changes: NO_CHANGES, findings: [] })
  })

  test('to drop an extra field that a key still has is an error, if it looks like a slip', async () => {
    const base = { [SETTINGS]: 'extra-fields: { config: [images] }', [OTHER_MASTER]: (text) => `${text}  images: 3\n` }
    expect((await planOf({ [SETTINGS]: null }, { base })).findings).toMatchObject([
      { rule: 'unknown-field', key: OTHER },
    ])
  })
})

describe('new entries', () => {
  const [first, second] = SAMPLE[CHANGELOG].split('\n\n').map((text) => `${text.trim()}\n`)
  const added = entry(MULTI)

  test.each([
    ['at the top', added + first + second, ['changelog-layout']],
    ['in the middle', first + added + second, ['changelog-layout']],
    ['beside a link fix', `${first.replace('pull/1', 'pull/11')}\n${second}${added}`, []],
    [
      'beside old entries in another order and layout',
      second + first.replace(/\["(Add .*)"\]/, '$1  # why') + added,
      ['changelog-layout'],
    ],
  ])('%s', async (_, text, rules) => {
    expect(await planOf({ [CHANGELOG]: text })).toMatchObject({
      keys: [MULTI],
      rules,
      entries: [{ 'config-keys': [MULTI] }],
    })
  })

  test('a repeat of an old entry is new', async () => {
    expect((await planOf({ [CHANGELOG]: first + second + second })).keys).toEqual([OTHER])
    const relinked = await planOf({ [CHANGELOG]: first + second.replace('pull/2', 'pull/7') + second })
    expect(relinked.entries).toMatchObject([{ 'pr-link': expect.stringMatching(/7$/) }])
  })

  test('one string is a list of one', async () => {
    const plan = await planOf({
      [CHANGELOG]: (text) =>
        `${text}- { config-keys: ${MULTI}, description: Again, pr-link: "https://example.com/a/b/pull/7" }`,
    })
    expect(plan.entries).toMatchObject([
      { 'config-keys': [MULTI], description: ['Again'], 'evals-only': false, 'all-evals': false, 'append-only': false },
    ])
  })

  test('? is a wildcard, and keys come in master order', async () => {
    expect((await planOf({ [CHANGELOG]: addEntry('*-fp?-*g') })).keys).toEqual([OTHER])
    expect((await planOf({ [CHANGELOG]: addEntry('*n-fp*') })).keys.slice(0, 3)).toEqual([OTHER, SINGLE, MULTI])
  })

  test('no change is an empty plan that says why', async () => {
    expect(await planOf({})).toMatchObject({
      code: 0,
      jobs: [],
      reason: 'No jobs: no key changed, and no changelog entry is new.',
    })
  })
})

describe('a faulty base', () => {
  test('a faulty key or old entry that the change leaves alone stops nothing', async () => {
    const base = {
      [MASTER]: chain(replace('tp: 4,', 'tp: 0,'), replace('[16, 32]', '[16, 32')),
      [CHANGELOG]: replace('pr-link', 'link'),
    }
    expect(await planOf({ [CHANGELOG]: addEntry(MULTI) }, { base })).toMatchObject({ keys: [MULTI], findings: [] })
    expect((await planOf({ [CHANGELOG]: addEntry(SINGLE) }, { base })).rules).toEqual(['invalid-value'])
  })

  test('a repaired key is modified, and all its points are new', async () => {
    const plan = await planOf({ [OTHER_MASTER]: KEYS[OTHER] }, { base: { [OTHER_MASTER]: replace('tp: 1', 'tp: 0') } })
    expect([plan.changes.modified, plan.jobs.length]).toEqual([[OTHER], 3])
  })

  test.each([
    ['inside a key', replace('[16, 32]', '[16, 32')],
    ['at the margin', (text) => `<<<<<<< HEAD\n${text}`],
  ])('a master file that is broken %s starts no sweep, and entries still select', async (_, damage) => {
    const repaired = SAMPLE[MASTER].replace('vllm:v1.0', 'vllm:v1.1').replace(KEYS[AGENTIC], '')
    const edits = { [MASTER]: repaired, [OTHER_MASTER]: KEYS[OTHER] + KEYS[AGENTIC], [CHANGELOG]: addEntry(MULTI) }
    expect(await planOf(edits, { base: { [MASTER]: damage } })).toMatchObject({
      keys: [MULTI],
      changes: NO_CHANGES,
      rules: ['broken-base'],
    })
  })

  test.each([
    ['does not parse', replace('- config-keys: ["wren', 'config-keys: ["wren')],
    ['has lost a dash', replace('- config-keys: ["wren', '  config-keys: ["wren')],
  ])('a changelog that %s has no new entry', async (_, damage) => {
    const plan = await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG] }, { base: { [CHANGELOG]: damage } })
    expect(plan).toMatchObject({ code: 0, jobs: [], rules: ['broken-base'] })
  })

  test('a changelog that gets its right name back has no new entry', async () => {
    const base = { [CHANGELOG]: null, 'perf-changelog.yml': SAMPLE[CHANGELOG] }
    expect(await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG], 'perf-changelog.yml': null }, { base })).toMatchObject({
      jobs: [],
      findings: [],
    })
  })

  test('an invalid old entry may be mended, and is not new then', async () => {
    const base = { [CHANGELOG]: replace('config-keys: ["wren', 'config_keys: ["wren') }
    expect(await planOf({ [CHANGELOG]: SAMPLE[CHANGELOG] + entry(MULTI) }, { base })).toMatchObject({
      keys: [MULTI],
      findings: [],
    })
  })

  test('a repaired runners file changes no key', async () => {
    const plan = await planOf({ [RUNNERS]: SAMPLE[RUNNERS] }, { base: { [RUNNERS]: 'labels: [' } })
    expect(plan).toMatchObject({ changes: NO_CHANGES, rules: ['broken-base'] })
  })
})

describe('append-only', () => {
  const appendTo = (keys, ...more) => addEntry(keys, { more: ['append-only: true', ...more] })
  const morePoints = replace('[64, 8]', '[64, 8, 128, 128, 2]')

  test('runs only the new points, each once, and no evals', async () => {
    const plan = await planOf({
      [MASTER]: chain(morePoints, replace('conc-end: 16', 'conc-end: 32')),
      [CHANGELOG]: appendTo([MULTI, SINGLE]),
    })
    expect(plan.jobs.map(({ kind, conc }) => [kind, conc])).toEqual([
      ['multi-node', [128, 2]],
      ['single-node', 32],
    ])
  })

  const agenticToo = replace(
    '  scenarios:\n    agentic',
    '  scenarios:\n    fixed-seq-len: [{ isl: 1024, osl: 1024, search-space: [{ tp: 1, conc-list: [1] }] }]\n    agentic',
  )
  test.each([
    ['other entries too', { [MASTER]: morePoints, [CHANGELOG]: chain(appendTo(MULTI), addEntry(OTHER)) }],
    ['runs no evals', { [MASTER]: morePoints }, ['--evals-only']],
    [
      'a key that the base lacks',
      { [MASTER]: (text) => text + KEYS[OTHER].replace(OTHER, 'new'), [CHANGELOG]: appendTo('new') },
    ],
    ['a key that it does not name', { [MASTER]: morePoints, [OTHER_MASTER]: newImage }],
    ['a key that it does not name', { [MASTER]: morePoints, [OTHER_MASTER]: '' }],
    [
      'which it does not name',
      { [MASTER]: morePoints, [CHANGELOG]: appendTo(MULTI, 'scenario-type: [agentic-coding]') },
    ],
    ['add or remove a scenario', { [MASTER]: agenticToo, [CHANGELOG]: appendTo(AGENTIC) }],
    ['lose or alter a point', { [MASTER]: replace('[64, 8]', '[64, 128]') }],
    ['adds none', {}],
    [
      'a curve that the base lacks',
      {
        [OTHER_MASTER]: (text) => `${text}          - { tp: 1, spec-decoding: mtp, conc-list: [1] }\n`,
        [CHANGELOG]: appendTo(OTHER),
      },
    ],
    ['a curve that has `example/sglang:v3.0`', { [OTHER_MASTER]: newImage, [CHANGELOG]: appendTo(OTHER) }],
  ])('refuses: %s', async (words, edits, args) => {
    const plan = await planOf({ [CHANGELOG]: appendTo(MULTI), ...edits }, { args })
    expect(plan).toMatchObject({ code: 1, jobs: [] })
    expect(plan.findings).toContainEqual(
      expect.objectContaining({
        rule: 'append-only',
        line: expect.any(Number),
        message: expect.stringContaining(words),
      }),
    )
  })
})

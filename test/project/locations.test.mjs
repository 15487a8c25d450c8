// Finding the config files, and reporting those that would be skipped unnoticed.
import { expect, test } from 'vitest'
import { planOf, validationOf } from '../support/in-memory.mjs'
import {
  addEntry,
  CHANGELOG,
  KEYS,
  MASTER,
  OTHER,
  OTHER_MASTER,
  RUNNERS,
  SAMPLE,
  SCRIPT,
  SETTINGS,
  SINGLE,
} from '../support/sample.mjs'
import { NO_CHANGES } from '../support/scenarios.mjs'

test('files in subfolders are not read', async () => {
  expect(await planOf({ 'configs/deprecated/old-master.yaml': 'old: [' })).toMatchObject({
    changes: NO_CHANGES,
    findings: [],
  })
})

test('a move of the config folder, with the setting that follows it, is not a change', async () => {
  const moved = [MASTER, OTHER_MASTER, RUNNERS].flatMap((path) => [
    [path, null],
    [`perf/${path}`, SAMPLE[path]],
  ])
  const plan = await planOf({ ...Object.fromEntries(moved), [SETTINGS]: 'config-dir: ./perf/configs/\n' })
  expect(plan).toMatchObject({ changes: NO_CHANGES, findings: [] })
})

const NOTHING = { jobs: [], findings: [], changes: NO_CHANGES }
const moved = (from, to) => ({ [from]: null, [to]: SAMPLE[from] })
const SCRIPTS = { args: ['--select', 'scripts'] }

const inGithub = Object.assign({}, ...[MASTER, OTHER_MASTER, RUNNERS].map((path) => moved(path, `.github/${path}`)))
const stray = { 'configs/new-master.yaml': KEYS[OTHER].replace(OTHER, 'new') }

test('a second config folder may not hide the first, unless the settings choose it', async () => {
  expect(await planOf(stray, { base: inGithub })).toMatchObject({ code: 1, rules: ['hidden-folder'] })
  expect((await planOf({ ...stray, [SETTINGS]: 'config-dir: configs' }, { base: inGithub })).keys).toEqual(['new'])
  const chosen = { ...inGithub, ...stray, [SETTINGS]: 'config-dir: .github/configs' }
  expect((await planOf({ [SETTINGS]: null }, { base: chosen })).rules).toEqual(['hidden-folder'])
})

test('removing the file that hid a folder selects nothing', async () => {
  expect((await planOf({ 'configs/new-master.yaml': null }, { base: { ...inGithub, ...stray } })).jobs).toEqual([])
})

test.each(['', '# gone\n', '{}\n', null])('a master file that becomes %j gets a warning', async (text) => {
  expect((await planOf({ [OTHER_MASTER]: text })).findings).toMatchObject([
    { rule: 'emptied-master', file: OTHER_MASTER },
  ])
})

test('an emptied master file gets no warning if its keys have moved or are retired', async () => {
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
])('%s gets a warning, and fixing it selects nothing', async (path) => {
  const broken = moved(OTHER_MASTER, path)
  const warning = { rule: 'ignored-file', file: path, fix: `Rename it to \`${OTHER_MASTER}\`.` }
  expect((await planOf(broken)).findings).toMatchObject([warning, { rule: 'emptied-master' }])
  expect(await planOf({ [path]: null, [OTHER_MASTER]: KEYS[OTHER] }, { base: broken })).toMatchObject(NOTHING)
})

test('a key that is edited while its file is fixed runs', async () => {
  const edits = { 'configs/amd-master.yml': null, [OTHER_MASTER]: KEYS[OTHER].replace('v3.0', 'v4') }
  expect((await planOf(edits, { base: moved(OTHER_MASTER, 'configs/amd-master.yml') })).changes.modified).toEqual([
    OTHER,
  ])
})

test.each([
  [CHANGELOG, 'perf_changelog.yaml'],
  [CHANGELOG, 'configs/perf-changelog.yaml'],
  [RUNNERS, 'configs/runner.yml'],
])('%s as %s is found by validate, and fixing it selects nothing', async (meant, path) => {
  expect((await validationOf(moved(meant, path))).findings).toContainEqual(
    expect.objectContaining({ rule: 'ignored-file', file: path }),
  )
  expect(await planOf({ [path]: null, [meant]: SAMPLE[meant] }, { base: moved(meant, path) })).toMatchObject(NOTHING)
})

test('files named like a master file, in deprecated/ or a test folder, get no warning', async () => {
  const others = ['configs/deprecated/old-master.yaml', 'test/fixtures/a-master.yaml'].map((path) => [
    path,
    KEYS[OTHER],
  ])
  expect(await planOf({ ...Object.fromEntries(others), 'k8s/spark-master.yaml': 'kind: Pod\n' })).toMatchObject(NOTHING)
})

test('a symbolic link is read as the file that it points to, within the repository', async () => {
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

test('a mistyped runners-file stops generate too', async () => {
  const options = {
    base: { [SETTINGS]: 'runners-file: runers.yaml' },
    args: ['--generate', 'full-sweep --runner-node-filter east'],
  }
  expect((await planOf({}, options)).rules).toEqual(['missing-file'])
})

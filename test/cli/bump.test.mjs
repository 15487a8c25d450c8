// The `bump` command.
import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { CLEAN_ENV } from '../support/repository.mjs'
import { CLI, runCli } from '../support/runner.mjs'
import { CHANGELOG, entry, OTHER, SINGLE } from '../support/sample.mjs'
import { planIn, sampleWith } from '../support/scenarios.mjs'

const OLD = 'nvcr.io/example/server:1'
const NEW = 'nvcr.io/example/server:2'
const enroot = (image) => image.replace('/', '#')
const KITES = 'configs/kite-master.yaml'
const RECIPE = 'benchmarks/multi_node/srt-slurm-recipes/kite/a.yaml'

const worker = (more = '') => `{ num-worker: 1, tp: 4, ep: 1, dp-attn: false${more} }`
const kite = (name, imageLine, recipe = 'a') => `${name}:
  ${imageLine}
  model: example/Kite
  model-prefix: kite
  runner: gb200
  precision: fp8
  framework: dynamo
  multinode: true
  scenarios:
    fixed-seq-len:
    - isl: 8192
      osl: 1024
      search-space:
      - conc-list: [4]
        prefill: ${worker(`, additional-settings: [CONFIG_FILE=recipes/kite/${recipe}.yaml]`)}
        decode: ${worker()}
`
const recipeWith = (image) =>
  `# Was ${OLD}\nmodel: { container: '${image}' }\nidentity:\n  container:\n    image: ${enroot(image)} # same\nother: ${OLD}0\n`
const bump = ({ dir }, ...args) => runCli(dir, 'bump', ...args, '--image', NEW)
const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`

test.each([
  ['plain', (image) => `image: ${image}`],
  ['in quotes, with a comment', (image) => `image:   "${image}"  # ${OLD}`],
  ['with an anchor, on the next line', (image) => `image: &server\n    '${image}'`],
  ['as a block', (image) => `image: >-\n    ${image}`],
  ['saved on Windows', (image) => `image: ${image}`, windows],
])('changes only the image, in the key and its recipe file: %s', async (_, imageLine, save = (text) => text) => {
  const filesWith = (image) => ({ [KITES]: save(kite('kite', imageLine(image))), [RECIPE]: save(recipeWith(image)) })
  const repository = sampleWith(filesWith(OLD))
  expect(await bump(repository, 'kite')).toMatchObject({ code: 0 })
  expect({ [KITES]: repository.read(KITES), [RECIPE]: repository.read(RECIPE) }).toEqual(filesWith(NEW))
  const plan = await planIn(repository.dir)
  expect(plan.entries).toMatchObject([
    { 'config-keys': ['kite'], description: [`Update the image from ${OLD} to ${NEW}`] },
  ])
  expect(plan.rules.filter((rule) => /image|entry|changelog/.test(rule))).toEqual([])
})

test("--from finds either form of a name, and each key keeps enroot's", async () => {
  const master = (image) => kite('kite', `image: ${image}`) + kite('kite2', `image: ${enroot(image)}`)
  const repository = sampleWith({ [KITES]: master(OLD) })
  await bump(repository, '--from', 'NVCR.io/example/server')
  expect(repository.read(KITES)).toBe(master(NEW))
  expect(repository.git('diff', '--name-only').split('\n')).toEqual([KITES, CHANGELOG])
})

const withAlias = (image, alias = '*server') =>
  kite('kite', `image: &server ${image}`) + kite('kite2', `image: ${alias}`, 'b')

test.each([
  [['kite', 'kite2'], withAlias(NEW)],
  [['kite2'], withAlias(OLD, NEW)],
])('an alias follows its anchor, or gets a value of its own: %j', async (keys, expected) => {
  const repository = sampleWith({ [KITES]: withAlias(OLD) })
  await bump(repository, ...keys)
  expect(repository.read(KITES)).toBe(expected)
})

test.each([
  ['also serves `kite2`', kite('kite', `image: ${OLD}`) + kite('kite2', `image: ${OLD}`), ['kite']],
  [
    'also serves `kite2`',
    kite('kite', `image: ${OLD}`) + kite('kite2', `image: ${OLD}`).replace('tp: 4', 'tp: 0'),
    ['kite'],
  ],
  ['anchor', withAlias(OLD), ['kite']],
  ['anchor', `${kite('kite', `image: ${OLD}`, 'b').replace('kite:', 'kite: &kite')}kite2:\n  <<: *kite\n`, ['kite2']],
  ['No key matches', kite('kite', `image: ${OLD}`), ['kite', 'nothing']],
  ['No key has', kite('kite', `image: ${OLD}`), ['--from', 'nothing']],
  ['invalid-value', kite('kite', `image: ${OLD}`).replace('tp: 4', 'tp: 0'), ['--from', 'example/server']],
])('refuses, and writes nothing: %s', async (words, master, args) => {
  const repository = sampleWith({ [KITES]: master, [RECIPE]: recipeWith(OLD) })
  expect(await bump(repository, ...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(words) })
  expect(repository.git('status', '--porcelain')).toBe('')
})

test.each([[['--image', NEW]], [[SINGLE, '--image', 'v2']], [[SINGLE, '--image', 'a:1 # b']]])(
  '%j is wrong usage',
  async (args) => {
    expect((await runCli(sampleWith().dir, 'bump', ...args)).code).toBe(2)
  },
)

test('writes no file if the last one cannot be written', () => {
  const repository = sampleWith({ [CHANGELOG]: entry(OTHER).repeat(400) })
  const args = ['-c', 'ulimit -f 16; exec "$@"', '-', process.execPath, CLI, 'bump', OTHER, '--image', NEW]
  const { status, stderr } = spawnSync('bash', args, { cwd: repository.dir, env: CLEAN_ENV, encoding: 'utf8' })
  expect({ status, stderr, changes: repository.git('status', '--porcelain') }).toEqual({
    status: 1,
    stderr: expect.stringContaining(CHANGELOG),
    changes: '',
  })
})

test('a second bump of the same keys leaves one entry, from the first image to the last', async () => {
  const repository = sampleWith({ [KITES]: kite('kite', `image: ${OLD}`) })
  await runCli(repository.dir, 'bump', 'kite', '--image', 'example/between:1')
  await bump(repository, 'kite')
  expect((await bump(repository, 'kite')).stderr).toContain('Nothing was changed')
  expect((await planIn(repository.dir)).entries).toMatchObject([
    { description: [`Update the image from ${OLD} to ${NEW}`] },
  ])
})

test('a bump leaves the entry of a pull request that this branch builds on as it is', async () => {
  const repository = sampleWith({ [KITES]: kite('kite', `image: ${OLD}`) })
  const link = (number) => `https://github.com/example/bench/pull/${number}`
  await runCli(repository.dir, 'bump', 'kite', '--image', 'example/between:1', '--pr-link', link(8))
  await runCli(repository.dir, 'bump', 'kite', '--image', 'example/between:2', '--pr-link', link(9))
  await bump(repository, 'kite', '--pr-link', link(9))
  expect((await planIn(repository.dir)).entries).toMatchObject([
    { description: [`Update the image from ${OLD} to example/between:1`], 'pr-link': link(8) },
    { description: [`Update the image from example/between:1 to ${NEW}`], 'pr-link': link(9) },
  ])
})

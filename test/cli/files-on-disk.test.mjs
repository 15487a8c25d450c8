// Writing the user's files safely.
import { spawnSync } from 'node:child_process'
import { chmodSync, lstatSync, readdirSync, renameSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLEAN_ENV } from '../support/repository.mjs'
import { CLI, runCli } from '../support/runner.mjs'
import { CHANGELOG, entry, OTHER, OTHER_MASTER, replace, SAMPLE, SCRIPT } from '../support/sample.mjs'
import { sampleWith } from '../support/scenarios.mjs'

const BUMP = { [OTHER_MASTER]: replace('v3.0', 'v4') }
const ADD = ['changelog', 'add', '--description', 'Bump']

test('leaves the file as it was when the write fails half way', () => {
  const long = entry(OTHER).repeat(400)
  const repository = sampleWith({ [CHANGELOG]: long }).write(BUMP)
  const { status } = spawnSync('bash', ['-c', 'ulimit -f 8; exec "$@"', '-', process.execPath, CLI, ...ADD], {
    cwd: repository.dir,
    env: CLEAN_ENV,
  })
  expect({
    status,
    changelog: repository.read(CHANGELOG),
    temporaryFiles: readdirSync(repository.dir).filter((name) => name.endsWith('.tmp')),
  }).toEqual({ status: 1, changelog: long, temporaryFiles: [] })
})

test.each([
  ['a sparse checkout', (repository) => repository.git('sparse-checkout', 'set', '--no-cone', '/configs/')],
  [
    'an edit that git is told to overlook',
    (repository) => repository.write({ [CHANGELOG]: '' }).git('update-index', '--assume-unchanged', CHANGELOG),
  ],
])('writes nothing in %s', async (_, hide) => {
  const repository = sampleWith()
  hide(repository)
  expect(await runCli(repository.write(BUMP).dir, ...ADD)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Nothing was written'),
  })
})

test('writes through a link, keeps the mode, and uses XXX', async () => {
  const repository = sampleWith()
  const [link, real] = [CHANGELOG, 'log.yaml'].map((path) => join(repository.dir, path))
  renameSync(link, real)
  symlinkSync('log.yaml', link)
  chmodSync(real, 0o666)
  await runCli(repository.write(BUMP).dir, ...ADD)
  expect({ isLink: lstatSync(link).isSymbolicLink(), mode: statSync(real).mode & 0o777 }).toEqual({
    isLink: true,
    mode: 0o666,
  })
  expect(repository.read('log.yaml')).toMatch(/pr-link: XXX\n$/)
})

test('does not count a new file mode or a dangling symbolic link as a change', async () => {
  const repository = sampleWith()
  chmodSync(join(repository.dir, SCRIPT), 0o755)
  symlinkSync('gone', join(repository.dir, 'benchmarks/link.sh'))
  expect({ code: (await runCli(repository.dir, ...ADD)).code, changelog: repository.read(CHANGELOG) }).toEqual({
    code: 0,
    changelog: SAMPLE[CHANGELOG],
  })
})

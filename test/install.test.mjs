import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { CLEAN_ENV, Repository, scratch } from './support/repository.mjs'
import { PROJECT, runNode } from './support/runner.mjs'
import { SHOWCASE } from './support/sample.mjs'
import { sampleWith } from './support/scenarios.mjs'

const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env: CLEAN_ENV, encoding: 'utf8', stdio: 'pipe' })

/** The project as a fresh clone has it, with nothing installed. */
function freshCopy() {
  const copy = new Repository()
  cpSync(PROJECT, copy.dir, { recursive: true, filter: (path) => !/[\\/](?:node_modules|\.git|\.tools)$/.test(path) })
  return copy
}

const SOURCES = {
  tarball: ({ dir }) => join(dir, run(dir, 'npm', 'pack', '--silent').trim()),
  git(copy) {
    copy.git('init', '-q')
    copy.commit({})
    return `git+${pathToFileURL(copy.dir)}`
  },
}

// Offline, with an empty cache: a build step, or any dependency, would fail.
test.each(Object.keys(SOURCES))('installs from a %s source, with its schemas and changelog', (source) => {
  const home = scratch()
  writeFileSync(join(home, 'package.json'), '{}')
  run(home, 'npm', 'install', '--offline', '--no-audit', SOURCES[source](freshCopy()))
  expect(run(sampleWith().write(SHOWCASE).dir, join(home, 'node_modules/.bin/sweep-matrix'), 'plan')).toContain(
    'Sweep plan: 10 jobs',
  )
  expect(readdirSync(join(home, 'node_modules/sweep-matrix/schemas'))).toEqual(readdirSync(join(PROJECT, 'schemas')))
  expect(readdirSync(join(home, 'node_modules/sweep-matrix'))).toContain('CHANGELOG.md')
})

test('the demo needs no install', async () => {
  const { code, stdout } = await runNode(['demo/run.mjs'], freshCopy().dir)
  expect([code, stdout]).toEqual([0, expect.stringMatching(/The jobs.*tp8 c64.*Thank you.*unofficialRun/s)])
})

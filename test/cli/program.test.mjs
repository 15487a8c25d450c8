// The command line's help and exit codes.
import { expect, test } from 'vitest'
import { scratch } from '../support/repository.mjs'
import { runCli } from '../support/runner.mjs'

test.each([
  [['--help']],
  ...['plan', 'validate', 'full-sweep', 'test-config', 'changelog add', 'changelog fix', 'keys', 'explain'].map(
    (name) => [[...name.split(' '), '--help']],
  ),
])('%j has examples', async (args) => {
  expect(await runCli(scratch(), ...args)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Examples:\n {2}sweep-matrix /),
  })
})

test.each([
  [2, 'Usage', []],
  [2, 'Did you mean plan', ['plna']],
  [2, 'Allowed choices', ['plan', '--format', 'xml']],
  [2, '`scripts`', ['plan', '--select', 'script']],
  [2, 'no such folder', ['-C', 'nowhere', 'plan']],
  [2, '--description', ['changelog', 'add']],
  [1, 'not in a git repository', ['plan']],
  [1, '*-master.yaml', ['validate']],
])('exit %i, %s', async (code, words, args) => {
  expect(await runCli(scratch(), ...args)).toMatchObject({ code, stderr: expect.stringContaining(words) })
})

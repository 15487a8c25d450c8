// The `plan` command.
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Repository, scratch } from '../support/repository.mjs'
import { CLI, runCli, runNode } from '../support/runner.mjs'
import { addEntry, CHANGELOG, KEYS, MASTER, MULTI, OTHER, OTHER_MASTER, replace, SHOWCASE } from '../support/sample.mjs'
import { planIn, pullRequest, sampleWith } from '../support/scenarios.mjs'

test('gives the same plan as the action', async () => {
  const { run, repository } = await pullRequest(SHOWCASE)
  const { json } = await run({ comments: 'none' })
  const print = async (...args) => JSON.parse((await runCli(repository.dir, 'plan', '--format', ...args)).stdout)
  expect(await print('matrix')).toEqual(json('matrix'))
  const space = json('search-space-config')
  const refs = { base_ref: 'main', head_ref: 'topic' }
  expect(
    await print('search-space', '--base-ref', 'main', '--head-ref', 'topic', '--changelog-file', CHANGELOG),
  ).toEqual({ ...space, changelog_metadata: { ...space.changelog_metadata, ...refs } })
})

test('takes committed, staged, unstaged and untracked edits, against the merge base', async () => {
  const repository = sampleWith()
  repository.commit({ [MASTER]: replace('tp: 4,', 'tp: 2,') })
  repository.git('checkout', '-q', '-b', 'topic', 'main~1')
  repository.commit({ [CHANGELOG]: addEntry(MULTI) })
  repository.write({ 'configs/b-master.yaml': KEYS[OTHER].replace(OTHER, 'staged') }).git('add', '.')
  repository.write({
    [OTHER_MASTER]: replace('v3.0', 'v3.1'),
    'configs/c-master.yaml': KEYS[OTHER].replace(OTHER, 'untracked'),
  })
  expect((await planIn(scratch(), '-C', join(repository.dir, 'benchmarks'))).keys).toEqual([
    MULTI,
    OTHER,
    'staged',
    'untracked',
  ])
  expect((await planIn(repository.dir, '--head-ref', 'HEAD')).keys).toEqual([MULTI])
})

test("during a merge, the other side's entries are not new", async () => {
  const repository = sampleWith()
  repository.commit({ [CHANGELOG]: addEntry(MULTI) })
  repository.git('checkout', '-q', '-b', 'topic', 'main~1')
  repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v3.1') })
  repository.git('merge', '-q', '--no-commit', 'main')
  expect((await planIn(repository.dir)).keys).toEqual([OTHER])
})

test("the default branch is origin's, and is never guessed", async () => {
  const origin = sampleWith()
  origin.git('branch', '-m', 'trunk')
  expect((await planIn(origin.dir)).stderr).toContain('--base-ref')
  const clone = new Repository()
  clone.git('clone', '-q', origin.dir, '.')
  clone.commit({ [CHANGELOG]: addEntry(MULTI) })
  expect((await planIn(clone.dir)).keys).toEqual([MULTI])
})

test('the text is aligned, and coloured only on a terminal', async () => {
  const { dir } = sampleWith().write(SHOWCASE)
  const { stdout } = await runCli(dir, 'plan')
  expect(stdout).toContain(
    ['  8k1k     4  8  16  32  48  64', '  tp8      -  ~   ~   ~  ~E', '  tp8 ep8             +      +E'].join('\n'),
  )
  const asTerminal = 'data:text/javascript,Object.assign(process.stdout,{isTTY:true,hasColors:()=>true})'
  const coloured = (await runNode(['--import', asTerminal, CLI, 'plan'], dir)).stdout
  expect({ pipeHasColour: stdout.includes('\u001b'), terminalHasColour: coloured.includes('\u001b[32m+E') }).toEqual({
    pipeHasColour: false,
    terminalHasColour: true,
  })
})

test('a mistyped ref is named', async () => {
  expect(await planIn(sampleWith().dir, '--base-ref', 'mian')).toMatchObject({
    code: 1,
    rules: ['unknown-ref'],
    stderr: expect.stringContaining('`mian`'),
  })
})

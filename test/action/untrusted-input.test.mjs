// Text from a pull request stays text: it never becomes a workflow command or a shell command.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { TOKEN } from '../support/github.mjs'
import { plainEvent, runCli } from '../support/runner.mjs'
import { addEntry, CHANGELOG, KEYS, OTHER, OTHER_MASTER, SCRIPT } from '../support/sample.mjs'
import { pullRequest } from '../support/scenarios.mjs'

const HOSTILE = 'x\n::set-output name=has-jobs::yes\r::stop-commands::t ##[error]old \u001b[2J %0A EOF\nmatrix<<EOF'

function expectInert({ stdout, stderr }) {
  const text = stdout + stderr
  expect(text.split(/[\r\n]/).filter((line) => /^\s*::(?!(?:warning|error) title=[a-z-]+[,:])/.test(line))).toEqual([])
  for (const word of ['##[', '\u001b', TOKEN]) expect(text).not.toContain(word)
}

test('keys, values, descriptions and paths', async () => {
  const quoted = JSON.stringify(HOSTILE)
  const { run, repository } = await pullRequest({
    [OTHER_MASTER]: KEYS[OTHER]
      .replace(OTHER, quoted)
      .replace('runner: mi355x', `runner: mi355x-c\n  router: { name: ${quoted}, version: v1 }`),
    [`configs/${HOSTILE}-master.yaml`]: KEYS[OTHER].replace('runner: mi355x', 'runner: mi355x-b'),
    [CHANGELOG]: addEntry(HOSTILE, { description: HOSTILE, link: quoted }),
  })
  const result = await run()
  expectInert(result)
  expect({
    code: result.code,
    routerName: result.jobs[0].router.name,
    key: result.json('config-keys')[0],
    hasJobs: result.outputs['has-jobs'],
  }).toEqual({ code: 0, routerName: HOSTILE, key: HOSTILE, hasJobs: 'true' })
  expect(result.stdout).toContain('::warning')
  expectInert(await runCli(repository.dir, 'plan'))
})

test('labels', async () => {
  const { run } = await pullRequest({}, { action: 'labeled', label: HOSTILE })
  const result = await run()
  expectInert(result)
  expect(result.outputs.reason).toMatch(/^Ignored: the label `x.*` has no bearing on sweeps\.$/)
})

test.each([HOSTILE, '--output=written', '$(touch written)', 'main\ntopic', '..'])(
  'the ref %j names no commit, and does nothing else',
  async (ref) => {
    const { run, repository } = await pullRequest({})
    const result = await run({ 'base-ref': ref }, { eventName: 'workflow_dispatch', event: plainEvent() })
    expectInert(result)
    expect({
      rules: result.plan.findings.map(({ rule }) => rule),
      wroteFile: existsSync(join(repository.dir, 'written')),
    }).toEqual({ rules: ['unknown-ref'], wroteFile: false })
  },
)

test('a script is read and never run', async () => {
  const { run, repository } = await pullRequest({ [SCRIPT]: 'export A=$(touch written)\n' })
  expect({
    showsCommand: (await run()).summary.includes('$(touch written)'),
    wroteFile: existsSync(join(repository.dir, 'written')),
  }).toEqual({ showsCommand: true, wroteFile: false })
})

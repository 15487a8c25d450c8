// How the action reads the pull request's earlier head for "Since the last push".
import { expect, test } from 'vitest'
import { MASTER, OTHER_MASTER, replace, SCRIPT, SINGLE } from '../support/sample.mjs'
import { pullRequest, pushTo } from '../support/scenarios.mjs'

/** A pull request whose second push rebases it on a newer main, and changes its image again. */
async function pushedTwice() {
  const pull = await pullRequest({ [MASTER]: replace('vllm:v1.0', 'vllm:v2.0') })
  const { repository, commits, event } = pull
  event.before = commits.head
  repository.git('checkout', '-q', 'main')
  repository.commit({ [OTHER_MASTER]: replace('v3.0', 'v4.0') })
  repository.git('rebase', '-q', 'main', 'topic')
  pushTo(pull, { [MASTER]: replace('vllm:v2.0', 'vllm:v2.1') })
  return pull
}

test.each(['none', 'shallow', 'full'])('with the checkout %s, the comment says what the push changed', async (kind) => {
  const { repository, commits, event, run, bodies } = await pushedTwice()
  await run({}, { workspace: repository.checkout(kind, commits.merge) })
  expect(bodies('plan')[0]).toContain(
    `**Since the last push** (\`${event.before.slice(0, 7)}\`): \`${SINGLE}\`: image \`example/vllm:v2.0\` → \`v2.1\`.\n`,
  )
})

test.each([404, 403, 500])('if GitHub answers %i for the earlier head, only that line is missing', async (status) => {
  const { repository, commits, event, github, run, bodies } = await pushedTwice()
  const step = { workspace: repository.checkout('none') }
  const whole = await run({}, step)
  const [wholeComment] = bodies('plan')
  github.comments.length = 0
  github.intercept = ({ path }, serve) => (path.includes(event.before) ? { status, body: { message: 'No' } } : serve())
  const { code, jobs, stdout } = await run({}, step)
  expect({ code, jobs, stdout }).toEqual({ code: 0, jobs: whole.jobs, stdout: whole.stdout })
  expect(wholeComment).toContain('Since the last push')
  expect(bodies('plan')).toEqual([wholeComment.replace(/\*\*Since the last push.*\n\n/, '')])
  expect(bodies('plan')[0]).toContain(commits.head.slice(0, 7))
})

function addLabel({ event, run }, name) {
  event.pull_request.labels.push({ name })
  return run({}, { event: { ...event, action: 'labeled', label: { name }, before: undefined } })
}

test.each([
  ['one line', {}, /\*\*Since the last push.*`v2.2`.\n\n\*\*Cost/],
  ['a list', { [SCRIPT]: replace('0.90', '0.95') }, /\*\*Since the last push.*\n\n- .*\n- .*`0.95`\n\n\*\*Cost/],
])('a label rewrites the comment, and keeps %s on the last push', async (_, edits, pattern) => {
  const pull = await pushedTwice()
  pull.event.before = pull.commits.head
  pushTo(pull, { [MASTER]: replace('vllm:v2.1', 'vllm:v2.2'), ...edits })
  await pull.run()
  const [afterPush] = pull.bodies('plan')
  await addLabel(pull, 'sweep-enabled')
  const [afterLabel] = pull.bodies('plan')
  expect(afterLabel).not.toBe(afterPush)
  expect(afterLabel).toContain(pattern.exec(afterPush)[0])
})

test('a label drops the lines of an older push, as when it has cancelled the run of the newest', async () => {
  const pull = await pushedTwice()
  await pull.run()
  pushTo(pull, { [MASTER]: replace('vllm:v2.1', 'vllm:v2.2') })
  await addLabel(pull, 'sweep-enabled')
  expect(pull.bodies('plan')[0]).toContain('v2.2')
  expect(pull.bodies('plan')[0]).not.toContain('Since the last push')
})

// Runs the committed action on a pull request to an invented repository, against a stand-in API on loopback.
import { startGitHub } from '../test/support/github.mjs'
import { LATER, LATER_SHOWCASE } from '../test/support/later.mjs'
import { Repository } from '../test/support/repository.mjs'
import { pullRequestEvent, runAction } from '../test/support/runner.mjs'

const section = (title, text) => console.log(`\n=== ${title} ===\n\n${text}`)

const repository = Repository.create(LATER)
const commits = repository.propose(LATER_SHOWCASE)
const event = pullRequestEvent(commits, { action: 'opened' })
const github = await startGitHub(repository)
github.showPull(event, commits.merge)
section('The pull request', repository.git('diff', '-U1', commits.base, commits.head))

const step = { workspace: repository.checkout('none'), event, sha: commits.merge, github }
const plan = await runAction(step)
const links = await runAction({ ...step, inputs: { command: 'visualizer' } })
github.close()

section("The step's log", plan.stdout.trim())
section(
  'The jobs',
  plan.jobs.map((job) => `${job.kind.padEnd(17)} ${job.runner}  ${job.gpus} GPUs  ${job.name}`).join('\n'),
)
for (const { body } of github.comments) section(`The ${/sweep-matrix:(\w+)/.exec(body)[1]} comment`, body)
process.exitCode = plan.code || links.code

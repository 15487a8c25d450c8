// Stands in for actions/checkout. It says which commit was asked for, and takes it from the repository at $ORIGIN.
// With FAIL_JOBS it fails. Like the real one, it refuses a fork's commit on pull_request_target unless told not to.
const { execFileSync } = require('node:child_process')
const { mkdirSync, readFileSync } = require('node:fs')
const { join } = require('node:path')

const { env } = process
const { head, base } = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH)).pull_request ?? {}
const isFromFork = env.GITHUB_EVENT_NAME === 'pull_request_target' && head.repo.full_name !== base.repo.full_name
if (isFromFork && env.INPUT_REF && env.INPUT_REF !== base.sha && env['INPUT_ALLOW-UNSAFE-PR-CHECKOUT'] !== 'true') {
  console.log("::error::Refusing a fork's commit without allow-unsafe-pr-checkout.")
  process.exit(1)
}
if (env.INPUT_REF) console.log(`checkout:${env.INPUT_REF}`)
if (env.FAIL_JOBS) process.exit(1)

const cwd = join(env.GITHUB_WORKSPACE, env.INPUT_PATH ?? '')
const commit = env.INPUT_REF || env.GITHUB_SHA
const git = (...args) => execFileSync('git', args, { cwd })
mkdirSync(cwd, { recursive: true })
git('init', '-q')
git('fetch', '-q', ...(env['INPUT_FETCH-DEPTH'] === '0' ? [] : ['--depth=1']), env.ORIGIN, commit)
git('checkout', '-qf', commit)

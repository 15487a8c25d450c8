// Counts how often the action waits for GitHub's API when it has no checkout, against the tests' stand-in server.
import { startGitHub } from '../test/support/github.mjs'
import { answerInTrips } from '../test/support/round-trips.mjs'
import { pullRequestEvent, runAction } from '../test/support/runner.mjs'

export async function countRoundTrips({ repository, commits }) {
  const event = pullRequestEvent(commits)
  const github = await startGitHub(repository)
  github.showPull(event, commits.merge)
  const trips = answerInTrips(github)
  const run = await runAction({ workspace: repository.checkout('none'), event, sha: commits.merge, github })
  // A run that stopped early would have few round trips for the wrong reason.
  if (run.code !== 0 || run.jobs.length === 0 || github.comments.length !== 2) {
    throw new Error(`The action did not plan jobs and post both comments:\n${run.stdout}${run.stderr}`)
  }
  return { roundTrips: trips.length, requests: trips.flat().length }
}

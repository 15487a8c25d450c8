// What the benchmark runs. A case names a bundle, how to start it, and how to count the jobs that it gave.
import { readFileSync } from 'node:fs'
import { pullRequestEvent, stepEnv } from '../test/support/runner.mjs'
import { addEntry, CHANGELOG, replace } from '../test/support/sample.mjs'
import { createConfigRepository, createWholeClone } from './repositories.mjs'

const MAX_PLAN_MIB = 100

const KEY_WITH_SCRIPT = 'dsr1-fp8-h200-sglang'
const SCRIPT = 'benchmarks/single_node/fixed_seq_len/dsr1_fp8_h200.sh'
const SHARED_SCRIPT = 'benchmarks/multi_node/agentic_srt.sh'
const KEY_WITH_RECIPE_FILES = 'dsv4-fp4-gb300-dynamo-sglang'

function planCase(name, { repository }, limits = {}) {
  const countJobs = (stdout) => Number(/(\d+) jobs/.exec(stdout)[1])
  return { name, bundle: 'cli', args: ['plan'], cwd: repository.dir, countJobs, maxMib: MAX_PLAN_MIB, ...limits }
}

function fullSweepCase(name, { repository }) {
  const countJobs = (stdout) => JSON.parse(stdout).length
  return { name, bundle: 'cli', args: ['full-sweep'], cwd: repository.dir, countJobs }
}

function validateCase(name, { repository }) {
  return { name, bundle: 'cli', args: ['validate'], cwd: repository.dir }
}

function actionCase(name, { repository, commits }) {
  const event = pullRequestEvent(commits)
  const env = stepEnv({ workspace: repository.dir, event, sha: commits.merge, inputs: { comments: 'none' } })
  // Every run appends to the same file of outputs.
  const countJobs = () =>
    Number([...readFileSync(env.GITHUB_OUTPUT, 'utf8').matchAll(/^job-count<<.*\n(\d+)/gm)].at(-1)[1])
  return { name, bundle: 'action', args: [], cwd: repository.dir, env, countJobs, maxMib: MAX_PLAN_MIB }
}

/** Returns the cases to time, and the pull request whose round trips are counted. */
export function createCases(clonePath) {
  const configs = createConfigRepository(clonePath, 1)
  const tenfoldConfigs = createConfigRepository(clonePath, 10)
  const editedScript = createWholeClone(clonePath, {
    [CHANGELOG]: addEntry(KEY_WITH_SCRIPT),
    [SCRIPT]: replace(/(--mem-fraction-static[ =])[\d.]+/, (_, flag) => `${flag}0.81`),
  })
  const editedSharedScript = createWholeClone(clonePath, {
    [CHANGELOG]: addEntry(KEY_WITH_SCRIPT),
    [SHARED_SCRIPT]: (text) => `${text}\nexport HF_HUB_OFFLINE=1\n`,
  })
  const recipeFiles = createWholeClone(clonePath, { [CHANGELOG]: addEntry(KEY_WITH_RECIPE_FILES) })
  const timed = [
    planCase('`plan`, one new entry', configs),
    planCase('`plan`, ten times the files', tenfoldConfigs, { maxMib: Infinity }),
    actionCase('The action, with a checkout and no comments', configs),
    fullSweepCase('`full-sweep`', configs),
    fullSweepCase('`full-sweep`, ten times the files', tenfoldConfigs),
    planCase('Whole clone: `plan`, an edited script', editedScript),
    // This plan finds the keys that run the script. Version 1.1.0 does not, so the usual ratio cannot hold.
    planCase('Whole clone: `plan`, an edited shared script', editedSharedScript, { maxRatio: 3.5 }),
    planCase('Whole clone: `plan`, 7 recipe files', recipeFiles),
    validateCase('Whole clone: `validate`', recipeFiles),
  ]
  return { timed, pullRequest: editedScript }
}

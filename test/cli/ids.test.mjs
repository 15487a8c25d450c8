// Job ids on the command line.
import { expect, test } from 'vitest'
import { runCli } from '../support/runner.mjs'
import { SCRIPT, SINGLE } from '../support/sample.mjs'
import { planIn } from '../support/scenarios.mjs'
import { swept } from '../support/swept.mjs'

const base = {
  [SCRIPT]: 'source benchmarks/benchmark_lib.sh\n',
  'benchmarks/benchmark_lib.sh': 'true\n',
  'runners/launch_h200-east.sh': 'srun\n',
  'utils/plot.py': 'pass\n',
}

test('plan --ids gives the ids that the action gives', async () => {
  const { repository, jobs } = await swept({ base })
  repository.git('update-ref', 'refs/remotes/origin/main', 'main')
  repository.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/main')
  expect((await planIn(repository.dir, '--ids')).jobs.map(({ id }) => id)).toEqual(jobs.map(({ id }) => id))
  expect((await runCli(repository.dir, 'plan', '--ids')).stdout).toContain(`\n${jobs[0].title}\n`)
})

test("explain lists the files that a key's ids cover", async () => {
  const { repository } = await swept({ base })
  const { stdout } = await runCli(repository.dir, 'explain', SINGLE)
  expect(stdout.split("Files that its jobs' ids cover")[1].trim().split(/\n\s*/)).toEqual([
    'benchmarks/benchmark_lib.sh',
    SCRIPT,
    'configs/runners.yaml (only the records of its clusters)',
    "perf-changelog.yaml (only the base's entries for this key)",
    'runners/launch_h200-east.sh',
  ])
})

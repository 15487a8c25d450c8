// `command: gather`, with the real artifact library against a stand-in for GitHub's storage.
import { describe, expect, test } from 'vitest'
import { startArtifactStorage } from '../support/artifact-storage.mjs'
import { ranJob } from '../support/runs.mjs'
import { addEntry, CHANGELOG, OTHER, OTHER_MASTER, replace, SCRIPT } from '../support/sample.mjs'
import { pushTo, squash } from '../support/scenarios.mjs'
import { counts, DOCS, firstFails, MAINTAINER, moveMain, REUSE, rules, swept } from '../support/swept.mjs'

const NEXT_RUN = { env: { GITHUB_RUN_ID: '1001' } }
const namesOf = ({ artifacts }, start) => artifacts.map(({ name }) => name).filter((name) => name.startsWith(start))

/** After run 900, `edits` are pushed. Run 1000 plans that push, and runs the jobs that are not reused. */
async function pushAndRun(pull, edits = DOCS) {
  const storage = await startArtifactStorage(pull.github)
  pushTo(pull, edits)
  const planned = await pull.run(REUSE)
  const thisRun = pull.record(undefined, { id: 1000, artifacts: [] }, planned.jobs)
  const step = (command, { part, ...inputs } = {}) =>
    pull.run(
      { command, ticket: planned.outputs.ticket, part: part ?? '', ...inputs },
      { env: storage.envFor(1000, `part-${part}`) },
    )
  return { storage, planned, thisRun, step }
}

async function afterOneFailure() {
  const pull = await swept()
  const first = pull.record(firstFails)
  return { pull, first, ...(await pushAndRun(pull)) }
}

describe('gather', () => {
  test('copies each result once, with its files, and the merge then runs nothing', async () => {
    const { pull, first, storage, planned, thisRun, step } = await afterOneFailure()
    const files = { 'a.json': '1', '.hidden': '2', 'raw/b.json': '3' }
    storage.writeFiles(first.artifacts[1], files)
    expect(planned.json('gather-parts')).toEqual([1])
    expect((await step('visualizer')).summary).toContain('unofficialRun=1000,900>')

    expect((await step('gather')).outputs.reason).toContain('Copied 11 artifacts')
    expect((await step('gather')).outputs.reason).toContain('Copied 0 artifacts')
    expect(namesOf(thisRun, 'bmk_').sort()).toEqual(pull.jobs.map(({ id }) => `bmk_${id}`).sort())
    expect(storage.readFiles(thisRun.artifacts.find(({ name }) => name === first.artifacts[1].name))).toEqual(files)
    expect((await step('visualizer')).summary).toContain('unofficialRun=1000>')
    expect(counts(await pull.run(REUSE, { ...squash(pull), ...NEXT_RUN }))).toEqual({
      toRun: 0,
      reused: 12,
      sourceRun: 1000,
    })
  })

  test('copies nothing from a run that is whole, or if nothing is reused', async () => {
    for (const hasEarlierRun of [true, false]) {
      const pull = await swept()
      if (hasEarlierRun) pull.record()
      const { planned, thisRun, step } = await pushAndRun(pull)
      const before = thisRun.artifacts.length
      const { code } = await step('gather')
      expect({ code, parts: planned.json('gather-parts'), added: thisRun.artifacts.length - before }).toEqual({
        code: 0,
        parts: [],
        added: 0,
      })
    }
  })

  test('fails before it copies if a result is gone, and names the run', async () => {
    const { first, thisRun, step } = await afterOneFailure()
    first.artifacts.splice(5, 1)
    expect(await step('gather')).toMatchObject({ code: 1, stdout: expect.stringMatching(/lost-result.*run 900/) })
    expect(thisRun.artifacts).toHaveLength(1)
  })

  test("never takes another job's artifact for its copy", async () => {
    const { first, thisRun, step } = await afterOneFailure()
    thisRun.artifacts.push({ ...first.artifacts[1], id: 1 })
    expect(await step('gather')).toMatchObject({ code: 1, stdout: expect.stringContaining('has its name') })
    expect(thisRun.artifacts).toHaveLength(2)
  })

  test('waits out a rate limit', async () => {
    const { pull, thisRun, step } = await afterOneFailure()
    let downloads = 0
    const limited = { status: 403, headers: { 'retry-after': '1' }, body: { message: 'rate limit' } }
    pull.github.intercept = ({ path }, serve) => (path.endsWith('/zip') && downloads++ < 6 ? limited : serve())
    expect((await step('gather')).code).toBe(0)
    expect(namesOf(thisRun, 'bmk_')).toHaveLength(12)
  })

  test('leaves no whole run if it is cut short, and goes on where it stopped', async () => {
    const { pull, first, thisRun, step } = await afterOneFailure()
    const blocked = `/${first.artifacts[3].id}/zip`
    pull.github.intercept = ({ path }, serve) =>
      path.endsWith(blocked) ? { status: 403, body: { message: 'No' } } : serve()
    expect((await step('gather')).code).toBe(1)
    pull.github.intercept = (_, serve) => serve()
    expect(counts(await pull.run(REUSE, NEXT_RUN))).toEqual({ toRun: 0, reused: 12 })
    expect((await step('gather')).code).toBe(0)
    expect(namesOf(thisRun, 'bmk_')).toHaveLength(12)
    expect(counts(await pull.run(REUSE, NEXT_RUN))).toEqual({ toRun: 0, reused: 12, sourceRun: 1000 })
  })

  test('keeps a stale result stale when it copies it', async () => {
    const pull = await swept()
    pull.record()
    pull.github.addComment('/use 900', MAINTAINER)
    const { thisRun, step } = await pushAndRun(pull, { [SCRIPT]: replace('0.90', '0.95') })
    await step('gather')
    expect(namesOf(thisRun, 'bmk_')).toHaveLength(12)
    pull.github.comments.length = 0
    expect(counts(await pull.run(REUSE, NEXT_RUN))).toEqual({ toRun: 9, reused: 3 })
  })

  test('does not make a command with no id take the copy of a run, be it finished or not', async () => {
    const launcher = 'runners/launch_h200-east.sh'
    const pull = await swept({ base: { [launcher]: 'srun\n' } })
    pull.record()
    pull.github.addComment('/reuse-sweep-run', MAINTAINER)
    moveMain(pull, { [launcher]: 'srun --exclusive\n' })
    pull.repository.git('checkout', '-q', 'topic')
    const { thisRun, step } = await pushAndRun(pull)
    await step('gather')
    expect(namesOf(thisRun, 'bmk_')).toHaveLength(12)
    const findSourceRun = async () => counts(await pull.run(REUSE, NEXT_RUN)).sourceRun
    expect(await findSourceRun()).toBe(900)
    thisRun.run.status = 'in_progress'
    expect(await findSourceRun()).toBe(900)
    thisRun.run.status = 'completed'
    thisRun.artifacts.pop()
    expect(await findSourceRun()).toBe(900)
    pull.github.addComment('/use 1000', MAINTAINER)
    expect(rules(await pull.run(REUSE, NEXT_RUN))).toEqual(['invalid-reuse'])
  })

  test('check fails if a reused result is lost before it is copied, and not after', async () => {
    const { first, step } = await afterOneFailure()
    const lost = first.artifacts.splice(1, 1)
    expect(await step('check')).toMatchObject({ code: 1, stdout: expect.stringContaining('is gone: run 900') })
    first.artifacts.push(...lost)
    await step('gather')
    first.artifacts.length = 0
    expect((await step('check')).code).toBe(0)
  })

  test('splits 300 jobs with two results and two logs each over several calls', { timeout: 600_000 }, async () => {
    const concurrencies = Array.from({ length: 301 }, (_, index) => index + 1)
    const edits = {
      [OTHER_MASTER]: replace('[16, 64]', JSON.stringify(concurrencies)),
      [CHANGELOG]: addEntry(OTHER, { more: ['no-evals: true'] }),
    }
    const pull = await swept({}, edits)
    pull.record((index, job) => {
      const [{ created_at }] = ranJob(job).artifacts
      const artifacts = ['bmk', 'agentic', 'server_logs', 'gpu_metrics'].map((kind) => ({
        name: `${kind}_${job.id}`,
        created_at,
      }))
      return { artifacts, ...firstFails(index) }
    })
    const { storage, planned, thisRun, step } = await pushAndRun(pull)
    expect(counts(planned)).toEqual({ toRun: 1, reused: 300 })
    expect(await step('gather')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('600 artifacts, past the limit of 450'),
    })
    expect(thisRun.artifacts).toHaveLength(1)

    expect(planned.json('gather-parts')).toEqual([1, 2])
    for (const part of [1, 2]) expect((await step('gather', { part })).code).toBe(0)
    const kinds = ['bmk_', 'agentic_', 'server_logs_', 'gpu_metrics_', 'sweep-matrix-gathered']
    expect(kinds.map((kind) => namesOf(thisRun, kind).length)).toEqual([301, 300, 0, 0, 2])
    expect(storage.mostCopiesAtOnce).toBeGreaterThan(1)
    expect(storage.mostCopiesAtOnce).toBeLessThanOrEqual(8)
    expect(counts(await pull.run(REUSE, { ...squash(pull), ...NEXT_RUN }))).toEqual({
      toRun: 0,
      reused: 301,
      sourceRun: 1000,
    })
  })
})

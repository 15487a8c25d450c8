// What must hold after each step of a workflow, judged by how its results were really measured.
import { expect } from 'vitest'
import { pointOf } from './workflow.mjs'

const DAY_MS = 24 * 60 * 60 * 1000

const listTruths = ({ artifacts }) => artifacts.flatMap(({ truth, isExpired }) => (truth && !isExpired ? truth : []))

/** The experiments for which a run lacks one of the two results of a job that passed. */
function listLacking(experiments, run) {
  const holds = (experiment, kind) =>
    listTruths(run).some((truth) => truth.experiment === experiment && truth.kind === kind && truth.hasPassed)
  return experiments.filter((experiment) => !holds(experiment, 'bmk') || !holds(experiment, 'raw'))
}

export function expectPlanHasEveryJob({ plan, experiments }) {
  expect(plan.jobs.map(pointOf).sort(), 'the planned jobs').toEqual([...experiments.keys()].sort())
}

/** `source` is the run that `source-run-id` names, with no warning. */
export function expectSourceIsWhole({ experiments }, source, now) {
  const planned = [...experiments.values()]
  expect(listLacking(planned, source), `planned, and not passed in run ${source.id}`).toEqual([])

  const toCome = source.queue.map((job) => source.experiments.get(pointOf(job)))
  const held = [...listTruths(source).map(({ experiment }) => experiment), ...toCome]
  const surplus = held.filter((experiment) => !planned.includes(experiment))
  expect(surplus, `not planned, and in run ${source.id}`).toEqual([])

  const isFresh = ({ experiment, measuredAt }) => !experiment.includes('nightly') || now - measuredAt <= DAY_MS
  const fresh = listTruths(source).filter(isFresh)
  const outlived = planned.filter((experiment) => !fresh.some((truth) => truth.experiment === experiment))
  expect(outlived, 'measured over a day ago, on an image whose tag moves').toEqual([])
}

/** For a green check while no command stands. `passed` are the experiments that have ever passed. */
export function expectEveryJobHasPassed({ experiments }, passed) {
  const unpassed = [...experiments.values()].filter((experiment) => !passed.has(experiment))
  expect(unpassed, 'planned, and never passed on these files').toEqual([])
}

/** For a gather that succeeded while no command stands. */
export function expectReusedResultsOnce(run) {
  const reused = run.plan.jobs.filter(({ reusedFrom }) => reusedFrom).map((job) => run.experiments.get(pointOf(job)))
  const copies = run.artifacts.filter(({ isCopy }) => isCopy)
  expect(listLacking(reused, run), 'reused, and not copied').toEqual([])
  expect(copies.length, 'the number of copies').toBe(reused.length * 2)
}

// Finding runners' names in the names of artifacts.
import { expect, test } from 'vitest'
import { createRunnerFinder } from '../../src/reuse/runner-names.ts'

const findRunners = createRunnerFinder(['gpu', 'gpu_1', 'gpu_12', 'big-gpu_1', 'GitHub Actions 7'])

test.each([
  ['gpu_1', ['gpu_1']],
  ['bmk_gpu_12_recipe', ['gpu_12']],
  ['bmk_big-gpu_1', ['big-gpu_1']],
  ['bmk_gpu_2', ['gpu']],
  ['bmk_gpu_1_gpu_12', ['gpu_1', 'gpu_12']],
  ['bmk GitHub Actions 7', ['GitHub Actions 7']],
  ['bmk_egpu_1', []],
])('%s holds %j', (name, runners) => {
  expect(findRunners(name)).toEqual(runners)
})

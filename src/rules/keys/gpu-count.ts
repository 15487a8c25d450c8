// Catches a row whose GPU counts do not add up: it needs more GPUs than its node has, its script uses more than it
// states, or its `gpus-per-worker` is not what its parallel sizes use.
// The job would fail to start, or its throughput would be divided by the wrong number.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Parallelism } from '../../keys/model.js'
import { countGpusPerReplica, countRecipeGpus, countWorkerGpus, type Recipe } from '../../keys/recipe.js'
import type { Runners } from '../../project/runners.js'
import type { FieldPath } from '../../yaml/values.js'
import { report, warning } from '../rule.js'
import { checkDataParallelSize } from '../scripts/data-parallel-size.js'
import { listValidScripts } from '../scripts/in-scope.js'

function* checkFitsOneNode(recipe: Recipe, runners: Runners): Iterable<Report> {
  if (recipe.config.multinode) return
  const { runner } = recipe.config.fields
  const gpusPerNode = runners.hardware(runner).facts['gpus-per-node']
  if (!gpusPerNode || countRecipeGpus(recipe) <= gpusPerNode) return
  const message = say`The row needs ${countRecipeGpus(recipe)} GPUs, and a node of ${runner} has ${gpusPerNode}.`
  yield report(recipe.row.at(), message, 'Use fewer GPUs, or another runner.', { group: 'node-size', stopsJob: true })
}

/** The parallel sizes of each kind of worker, and where the row writes them. A single-node row has them at its top. */
function listWorkers({ fields, row }: Recipe): { path: FieldPath; sizes: Partial<Parallelism> }[] {
  if (!fields.prefill) return [{ path: [], sizes: fields }]
  if (row.hasSoleWorker) return [{ path: ['worker'], sizes: fields.prefill }]
  return [
    { path: ['prefill'], sizes: fields.prefill },
    { path: ['decode'], sizes: fields.decode },
  ]
}

function* checkGpusPerWorker(recipe: Recipe): Iterable<Report> {
  for (const { path, sizes } of listWorkers(recipe)) {
    const statedGpus = sizes['gpus-per-worker']
    if (typeof statedGpus !== 'number') continue
    // A worker may hold several replicas of the model, and the field may count one replica or all of them.
    if (statedGpus === countGpusPerReplica(sizes) || statedGpus === countWorkerGpus(sizes, recipe.config)) continue
    const message = say`${'gpus-per-worker'} is ${statedGpus}, and ${'tp × pp × pcp-size'} is ${countGpusPerReplica(sizes)}.`
    yield report(recipe.row.at(...path, 'gpus-per-worker'), message, 'Correct one of them.', { group: 'worker-size' })
  }
}

export const gpuCount = warning({
  name: 'gpu-count',
  about:
    "A single-node script's constant data-parallel size needs more GPUs than its row states. With `srt-recipe-dir`, also: `gpus-per-worker` is not `tp` × `pp` × `pcp-size`, or a single-node job needs more GPUs than a node has.",
  except:
    'a size that is set in a branch, a default that the job may replace, and a script with `--enable-dp-attention`',
  async *check(scope) {
    const { recipes, catalogue } = scope
    for (const recipe of recipes) {
      if (!recipe.config.layout.checksGpuCounts) continue
      yield* checkFitsOneNode(recipe, catalogue.runners)
      yield* checkGpusPerWorker(recipe)
    }
    for (const use of await listValidScripts(scope)) yield* checkDataParallelSize(use, catalogue)
  },
})

import { say } from '../../findings/text.js'
import type { Parallelism } from '../../keys/model.js'
import { gpusOf, replicaGpus, workerGpus } from '../../keys/recipe.js'
import type { Path } from '../../yaml/values.js'
import { report, warning } from '../rule.js'

export const gpuCount = warning({
  name: 'gpu-count',
  about: '`gpus-per-worker` is not `tp` × `pp` × `pcp-size`, or a single-node job needs more GPUs than a node has.',
  except: 'keys without `srt-recipe-dir`',
  *check({ recipes, catalogue }) {
    for (const recipe of recipes.filter(({ config }) => config.layout.checksGpuCounts)) {
      const { config, row, fields } = recipe
      const perNode = config.multinode
        ? undefined
        : catalogue.runners.hardware(config.fields.runner).facts['gpus-per-node']
      if (perNode && gpusOf(recipe) > perNode) {
        const message = say`The row needs ${gpusOf(recipe)} GPUs, and a node of ${config.fields.runner} has ${perNode}.`
        yield report(row.at(), message, 'Use fewer GPUs, or another runner.')
      }
      const sides: [Path, Partial<Parallelism>][] = !fields.prefill
        ? [[[], fields]]
        : row.hasOneWorker
          ? [[['worker'], fields.prefill]]
          : [
              [['prefill'], fields.prefill],
              [['decode'], fields.decode],
            ]
      for (const [path, sizes] of sides) {
        const stated = sizes['gpus-per-worker']
        if (typeof stated !== 'number' || [replicaGpus(sizes), workerGpus(sizes, config)].includes(stated)) continue
        const message = say`${'gpus-per-worker'} is ${stated}, and ${'tp × pp × pcp-size'} is ${replicaGpus(sizes)}.`
        yield report(row.at(...path, 'gpus-per-worker'), message, 'Correct one of them.')
      }
    }
  },
})

import type { Parallelism } from '../../files/model.js'
import { say } from '../../findings/text.js'
import { replicaGpus, workerGpus } from '../../jobs/recipe.js'
import type { Path } from '../../yaml/values.js'
import { report, warning } from '../rule.js'

export const gpuCount = warning({
  name: 'gpu-count',
  about: '`gpus-per-worker` is not `tp` × `pp` × `pcp-size`.',
  *check({ recipes }) {
    for (const { config, row, fields } of recipes.filter((recipe) => recipe.config.isLater)) {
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

// Short names for a job: its `exp-name` field, and the label that people see in job names and comments.

import { parse } from 'node:path/posix'
import type { Config, RowFields, Worker } from '../keys/model.js'
import { effectiveDwdpSize, lengthName, type Recipe } from '../keys/recipe.js'

/** Such as `2x8ep8dpa`: two workers with `tp: 8`, `ep: 8` and `dp-attn: true`. */
function formatWorker(worker: Worker): string {
  const ep = worker.ep === 1 ? '' : `ep${worker.ep}`
  const dpAttention = worker['dp-attn'] ? 'dpa' : ''
  return `${worker['num-worker']}x${worker.tp}${ep}${dpAttention}`
}

function formatWorkerWithDwdp(worker: Worker, config: Config): string {
  const dwdp = effectiveDwdpSize(worker, config)
  return formatWorker(worker) + (dwdp > 1 ? `dwdp${dwdp}` : '')
}

/** A job's `exp-name`, as InferenceX's own generator writes it. */
export function buildExpName({ shape, fields, config }: Recipe, conc: number): string {
  const { 'model-prefix': prefix, 'kv-offload-backend': backend, 'spec-decoding': specDecoding } = fields
  const offload = backend ? `_kvdram-${backend.name}` : ''
  switch (shape) {
    case 'agentic': {
      const speculation = specDecoding === 'none' ? '' : `_spec-${specDecoding}`
      return `${prefix}_tp${fields.tp}_conc${conc}${offload || '_kvnone'}${speculation}`
    }
    case 'multi-node-agentic': {
      const prefill = formatWorkerWithDwdp(fields.prefill, config)
      const decode = formatWorkerWithDwdp(fields.decode, config)
      return `${prefix}_p${prefill}_d${decode}_conc${conc}${offload}`
    }
    case 'video':
      return `${prefix}_video_${parse(fields.spec).name}_${fields.set}_g${fields.gpus}`
    default:
      return `${prefix}_${lengthName(fields)}`
  }
}

/** A few words that tell a row from its neighbours, such as `tp8 ep8 dpa mtp`. Defaults are left out. */
export function rowLabel(fields: RowFields): string {
  if (fields.gpus !== undefined) return `g${fields.gpus}`
  const { prefill, decode, 'kv-offload-backend': backend, 'spec-decoding': specDecoding } = fields
  const words = prefill && decode ? [`p${formatWorker(prefill)}`, `d${formatWorker(decode)}`] : [`tp${fields.tp}`]

  const parallelism = prefill ?? fields
  const sizes = {
    pp: parallelism.pp,
    dcp: parallelism['dcp-size'],
    pcp: parallelism['pcp-size'],
    dwdp: prefill?.['dwdp-size'],
    ep: fields.ep,
  }
  for (const [name, size = 1] of Object.entries(sizes)) {
    if (size !== 1) words.push(`${name}${size}`)
  }
  if (fields['dp-attn']) words.push('dpa')
  if (specDecoding && specDecoding !== 'none') words.push(specDecoding)
  if (backend) words.push(`kvdram-${backend.name}`)
  return words.join(' ')
}

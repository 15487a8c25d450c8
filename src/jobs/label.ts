import { parse } from 'node:path/posix'
import type { RowFields, Worker } from '../keys/model.js'
import { dwdpOf, lengthName, type Recipe } from '../keys/recipe.js'

const poolName = (worker: Worker): string =>
  `${worker['num-worker']}x${worker.tp}${worker.ep === 1 ? '' : `ep${worker.ep}`}${worker['dp-attn'] ? 'dpa' : ''}`

export function expName({ shape, fields, config }: Recipe, conc: number): string {
  const pool = (worker: Worker): string =>
    poolName(worker) + (dwdpOf(worker, config) > 1 ? `dwdp${worker['dwdp-size']}` : '')
  const { 'model-prefix': prefix, 'kv-offload-backend': backend, 'spec-decoding': spec } = fields
  const kv = backend ? `_kvdram-${backend.name}` : ''
  switch (shape) {
    case 'agentic':
      return `${prefix}_tp${fields.tp}_conc${conc}${kv || '_kvnone'}${spec === 'none' ? '' : `_spec-${spec}`}`
    case 'multi-node-agentic':
      return `${prefix}_p${pool(fields.prefill)}_d${pool(fields.decode)}_conc${conc}${kv}`
    case 'video':
      return `${prefix}_video_${parse(fields.spec).name}_${fields.set}_g${fields.gpus}`
    default:
      return `${prefix}_${lengthName(fields)}`
  }
}

/** A few words that tell a row from its neighbours, such as `tp8 ep8 dpa mtp`. Defaults are left out. */
export function rowLabel(fields: RowFields): string {
  const { prefill, decode, 'kv-offload-backend': backend, 'spec-decoding': spec } = fields
  if (fields.gpus !== undefined) return `g${fields.gpus}`
  const sizes = prefill ?? fields
  const size = (name: string, value = 1): string | false => value !== 1 && name + value
  return [
    prefill && decode ? `p${poolName(prefill)} d${poolName(decode)}` : `tp${fields.tp}`,
    size('pp', sizes.pp),
    size('dcp', sizes['dcp-size']),
    size('pcp', sizes['pcp-size']),
    size('dwdp', prefill?.['dwdp-size']),
    size('ep', fields.ep),
    fields['dp-attn'] && 'dpa',
    spec !== 'none' && spec,
    backend && `kvdram-${backend.name}`,
  ]
    .filter(Boolean)
    .join(' ')
}

import type { RowFields, Worker } from '../files/model.js'
import { lengthName, type Recipe } from './recipe.js'

const poolName = (worker: Worker): string =>
  `${worker['num-worker']}x${worker.tp}${worker.ep === 1 ? '' : `ep${worker.ep}`}${worker['dp-attn'] ? 'dpa' : ''}`

export function expName({ shape, fields }: Recipe, conc: number): string {
  const { 'model-prefix': prefix, 'kv-offload-backend': backend, 'spec-decoding': spec } = fields
  const kv = backend ? `_kvdram-${backend.name}` : ''
  switch (shape) {
    case 'agentic':
      return `${prefix}_tp${fields.tp}_conc${conc}${kv || '_kvnone'}${spec === 'none' ? '' : `_spec-${spec}`}`
    case 'multi-node-agentic':
      return `${prefix}_p${poolName(fields.prefill)}_d${poolName(fields.decode)}_conc${conc}${kv}`
    default:
      return `${prefix}_${lengthName(fields)}`
  }
}

/** A few words that tell a row from its neighbours, such as `tp8 ep8 dpa mtp`. Defaults are left out. */
export function rowLabel(fields: RowFields): string {
  const { prefill, decode, 'kv-offload-backend': backend, 'spec-decoding': spec } = fields
  const sizes = prefill ?? fields
  const size = (name: string, value = 1): string | false => value !== 1 && name + value
  return [
    prefill && decode ? `p${poolName(prefill)} d${poolName(decode)}` : `tp${fields.tp}`,
    size('pp', sizes.pp),
    size('dcp', sizes['dcp-size']),
    size('pcp', sizes['pcp-size']),
    size('ep', fields.ep),
    fields['dp-attn'] && 'dpa',
    spec !== 'none' && spec,
    backend && `kvdram-${backend.name}`,
  ]
    .filter(Boolean)
    .join(' ')
}

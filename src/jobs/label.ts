import type { RowFields } from '../files/config.js'
import { poolName } from './expand.js'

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

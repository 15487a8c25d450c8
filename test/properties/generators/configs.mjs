// Valid configs and changelog entries as plain values, with no default spelled out.
import fc from 'fast-check'

const oneOf = fc.constantFrom
const some = (item, maxLength) => fc.array(item, { minLength: 1, maxLength })
const fields = (required, optional = {}) =>
  fc.record({ ...required, ...optional }, { requiredKeys: Object.keys(required), noNullPrototype: true })
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all))

const concs = fc.oneof(
  fields({ 'conc-list': fc.uniqueArray(oneOf(1, 4, 8, 16, 24, 64, 1024), { minLength: 1, maxLength: 4 }) }),
  fields({ 'conc-start': oneOf(2, 4, 16), 'conc-end': oneOf(16, 48, 64) }),
)
const speculation = fields({}, { 'spec-decoding': oneOf('mtp', 'draft_model') })
const parallelism = fields({ tp: oneOf(2, 4) }, { pp: oneOf(2), ep: oneOf(4, 8), 'dp-attn': oneOf(true) })
const worker = fields(
  { 'num-worker': oneOf(1, 2), tp: oneOf(4, 8), ep: oneOf(1, 8), 'dp-attn': fc.boolean() },
  { 'dcp-size': oneOf(2), 'additional-settings': some(oneOf('NODES=2', 'MODE=a: b', "NOTE=it's #1"), 2) },
)
const workers = fields({ prefill: worker, decode: worker })
const toDram = { 'kv-offloading': 'dram', 'kv-offload-backend': { name: 'spill' } }

function configOf(multinode) {
  const rows = (...more) => some(merged(multinode ? workers : parallelism, concs, speculation, ...more), 3)
  const fixed = some(fields({ isl: oneOf(1024, 8192), osl: oneOf(1024), 'search-space': rows() }), 2)
  const offloading = oneOf(multinode ? {} : { 'kv-offloading': 'none' }, toDram)
  const agentic = some(fields({ 'dram-utilization': oneOf(0.5, 0.8), 'search-space': rows(offloading) }), 1)
  const shared = fields(
    {
      image: oneOf('example/vllm:v1.0', 'example/sglang@sha256:0a1b'),
      model: oneOf('example/heron-70b', 'example/wren-8b'),
      'model-prefix': oneOf('heron', 'e3'),
      precision: oneOf('fp8', 'fp4'),
      framework: oneOf('vllm', 'sglang'),
      runner: oneOf('cluster:h200-east', 'cluster:b200-west'),
      multinode: oneOf(multinode),
      scenarios: fc.oneof(
        fields({ 'fixed-seq-len': fixed }, { 'agentic-coding': agentic }),
        fields({ 'agentic-coding': agentic }),
      ),
    },
    { router: fields({ name: oneOf('relay'), version: oneOf('v2', '1.10') }) },
  )
  return merged(shared, multinode ? oneOf({}, { disagg: true, 'kv-p2p-transfer': 'nixl' }) : oneOf({}))
}

/** No object appears twice in the result, so editing one place leaves the others alone. */
export const config = fc.oneof(configOf(false), configOf(true)).map((value) => JSON.parse(JSON.stringify(value)))

// Some differ only in letter case, in characters that job names replace, or past the length of a job name.
const LONG = 'heron-'.repeat(18)
const keyName = oneOf('heron-fp8', 'Heron-FP8', 'wren1.5+mtp', 'wren/b200', 'wren@b200', 'no', `${LONG}a`, `${LONG}b`)

export const masterOf = (item, minLength, maxLength) =>
  fc.uniqueArray(fc.tuple(keyName, item), { minLength, maxLength, selector: ([key]) => key }).map(Object.fromEntries)

export const master = masterOf(config, 1, 4)

const description = oneOf('Raise the image', 'Follows #12: R&D *only*', "It's 5 - 3", 'Two\n- lines: here', '*a &b')

export const changelog = some(
  fields(
    {
      'config-keys': some(fc.oneof(keyName, oneOf('*-fp8', 'wren*')), 2),
      description: some(description, 2),
      'pr-link': oneOf(1, 2, 3).map((number) => `https://github.com/example/bench/pull/${number}`),
    },
    { 'evals-only': oneOf(true), 'scenario-type': oneOf(['fixed-seq-len']) },
  ),
  4,
)

export function runners(dramMib) {
  const facts = { 'available-cpu-dram-mib': dramMib, 'gpus-per-node': 8 }
  return {
    labels: { 'cluster:h200-east': ['h200-east_0'], 'cluster:b200-west': ['b200-west_0'] },
    hardware: { 'cluster:h200-east': facts, 'cluster:b200-west': facts },
  }
}

export const rowsOf = ({ scenarios }) =>
  Object.values(scenarios).flatMap((items) => items.flatMap((item) => item['search-space']))

export function concsOf({ 'conc-list': list, 'conc-start': start, 'conc-end': end }) {
  if (list) return list
  return start >= end ? [end] : [start, ...concsOf({ 'conc-start': start * 2, 'conc-end': end })]
}

const sortedJson = (value) =>
  JSON.stringify(value, (_, item) =>
    item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  )

/** A config's points, worked out without any code of the product. */
export function pointsOf({ scenarios, ...shared }, dramMib) {
  return Object.entries(scenarios).flatMap(([type, items]) =>
    items.flatMap(({ 'search-space': rows, 'dram-utilization': share, ...lengths }) =>
      rows.flatMap((row) => {
        const recipe = { ...row, 'conc-list': null, 'conc-start': null, 'conc-end': null }
        const dram = row['kv-offloading'] === 'dram' && share * dramMib
        return concsOf(row).map((conc) => sortedJson([shared, type, lengths, recipe, dram, conc]))
      }),
    ),
  )
}

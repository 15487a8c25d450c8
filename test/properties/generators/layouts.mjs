// Writes a value as YAML in the many ways that people do. None of them changes what it means.
import fc from 'fast-check'
import { concsOf, rowsOf } from './configs.mjs'
import { dice, rolls } from './dice.mjs'

const seldom = (usual, ...others) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: fc.constantFrom(...others) })

export const layout = fc.record({
  lineEnd: seldom('\n', '\r\n', '\r'),
  bom: seldom('', '\ufeff'),
  start: seldom('', '---\n', '--- # benchmarks\n', '# Benchmarks\n\n---\n', '%YAML 1.1\n---\n'),
  end: seldom('\n', '', '\n...\n', '\n...', '\n... # done\n\n# really\n'),
  margin: seldom('', ' ', '  '),
  step: fc.constantFrom('  ', '    ', ' '),
  anchors: seldom(false, true),
  ...Object.fromEntries(
    ['flushLists', 'spaces', 'comments', 'quotes', 'spellings', 'flow', 'ownLines', 'order', 'defaults'].map((name) => [
      name,
      fc.boolean(),
    ]),
  ),
  rolls,
})

export const PLAIN_LAYOUT = { lineEnd: '\n', bom: '', start: '', end: '\n', margin: '', step: '  ', rolls: [0] }

const COMMENTS = ['# old: 1', '#tp: 8', "# it's [open", '#- "half', '#', '', '   # R&D *', '# ---']
const NEEDS_NO_QUOTES = /^(?!no$)[A-Za-z][\w./@+=-]*(?::[\w./-]+)*$/
const SPELLINGS = { true: ['true', 'True', 'yes', 'ON'], false: ['false', 'False', 'no', 'off'] }
const MERGED = ['model', 'multinode', 'tp', 'osl', 'pr-link']

const isCollection = (value) => typeof value === 'object' && value !== null

/** The text of a file, as the product's reader hands it on: with plain line ends and no byte order mark. */
export function yamlText(root, style) {
  const { oneIn, pick, shuffle } = dice(style.rolls)
  const anchors = new Map()

  const quoted = (text) => (text.includes('\n') || oneIn(2) ? JSON.stringify(text) : `'${text.replaceAll("'", "''")}'`)

  function scalar(value) {
    if (value === null) return pick(['null', '~'])
    if (style.quotes && oneIn(3)) return quoted(String(value))
    if (typeof value === 'string') return NEEDS_NO_QUOTES.test(value) ? value : quoted(value)
    if (!style.spellings) return String(value)
    return typeof value === 'boolean' ? pick(SPELLINGS[value]) : String(value).replace(/\B(?=\d{3}$)/, pick(['', '_']))
  }

  const label = (name) => `${name === '<<' ? name : scalar(name)}${style.spaces && oneIn(9) ? ' ' : ''}:`

  function members(map) {
    const all = style.order ? shuffle(Object.entries(map)) : Object.entries(map)
    const shared = all.filter(([name]) => MERGED.includes(name))
    if (!style.anchors || shared.length === 0 || shared.length === all.length || oneIn(2)) return all
    return [['<<', Object.fromEntries(shared)], ...all.filter((member) => !shared.includes(member))]
  }

  /** An alias of an equal value above, or else a new anchor. */
  function mark(value) {
    if (!style.anchors || !(isCollection(value) || oneIn(4))) return ''
    const identity = JSON.stringify(value)
    if (anchors.has(identity)) return `*${anchors.get(identity)}`
    anchors.set(identity, `a${anchors.size}`)
    return `&${anchors.get(identity)} `
  }

  function flow(value, gap, own = mark(value)) {
    if (own.startsWith('*')) return own
    if (!isCollection(value)) return own + scalar(value)
    if (Array.isArray(value)) return `${own}[${value.map((item) => flow(item, gap)).join(`,${gap}`)}]`
    const pairs = members(value).map(([name, item]) => `${label(name)} ${flow(item, gap)}`)
    return `${own}{ ${pairs.join(`,${gap}`)} }`
  }

  function lineEnd() {
    const rest = style.comments && oneIn(6) ? ' # why: "so' : style.spaces && oneIn(3) ? '  ' : ''
    return `${rest}\n${style.comments && oneIn(4) ? `${pick(COMMENTS)}\n` : ''}`
  }

  /** The text that follows a field name or a dash at `indent`. */
  function after(value, indent, isItem) {
    const inner = indent + style.step
    const own = mark(value)
    if (!own && typeof value === 'string' && style.ownLines && oneIn(6)) return ` |-\n${value.replace(/^/gm, inner)}\n`
    if (own.startsWith('*') || !isCollection(value) || Object.keys(value).length === 0 || (style.flow && oneIn(3))) {
      const lead = style.ownLines && oneIn(6) ? lineEnd() + inner : ' '
      return lead + flow(value, style.ownLines && oneIn(3) ? `\n${inner}` : ' ', own) + lineEnd()
    }
    if (isItem && !own && !(style.ownLines && oneIn(4))) return ` ${block(value, `${indent}  `).trimStart()}`
    const isFlush = style.flushLists && !isItem && Array.isArray(value)
    return (own && ` ${own.trim()}`) + lineEnd() + block(value, isFlush ? indent : inner)
  }

  function block(value, indent) {
    if (Array.isArray(value)) return value.map((item) => `${indent}-${after(item, indent, true)}`).join('')
    return members(value)
      .map(([name, item]) => indent + label(name) + after(item, indent, false))
      .join('')
  }

  const isFlow = Object.keys(root).length === 0 || (style.flow && oneIn(12))
  return style.start + (isFlow ? flow(root, '\n ') : block(root, style.margin).replace(/\n$/, '')) + style.end
}

export const yamlFile = (root, style) => style.bom + yamlText(root, style).replaceAll('\n', style.lineEnd)

/** The same points, with rows in another order, ranges as lists, and defaults spelled out. */
export function restated(original, style) {
  const { oneIn, shuffle } = dice(style.rolls)
  const config = structuredClone(original)
  const spell = (map, defaults) => {
    for (const [name, value] of Object.entries(defaults)) if (style.defaults && oneIn(2)) map[name] ??= value
  }
  const sizes = { pp: 1, 'dcp-size': 1, 'pcp-size': 1 }
  spell(config, { disagg: false, router: null })
  for (const row of rowsOf(config)) {
    spell(row, { 'spec-decoding': 'none' })
    if (row.prefill) for (const worker of [row.prefill, row.decode]) spell(worker, sizes)
    else spell(row, { ...sizes, ep: 1, 'dp-attn': false })
    if (!style.order || oneIn(2)) continue
    row['conc-list'] = shuffle(concsOf(row))
    delete row['conc-start']
    delete row['conc-end']
  }
  for (const [type, items] of style.order ? Object.entries(config.scenarios) : [])
    config.scenarios[type] = shuffle(items).map((item) => ({ ...item, 'search-space': shuffle(item['search-space']) }))
  return config
}

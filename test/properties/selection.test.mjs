// Which keys are selected depends on what the files mean, and never on how they are formatted.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { errorsOf, sweepOf } from '../support/in-memory.mjs'
import { CHANGELOG, MASTER, OTHER_MASTER, RUNNERS } from '../support/sample.mjs'
import { changelog, concsOf, master, pointsOf, rowsOf, runners } from './generators/configs.mjs'
import { dice, rolls } from './generators/dice.mjs'
import { layout, restated, yamlFile } from './generators/layouts.mjs'
import { holds, tally } from './seeded.mjs'

const project = fc.record({ configs: master, entries: changelog, dramMib: fc.constant(1_000_000) })

/** The layout also decides the order of the keys, and which master file has each. */
function filesOf({ configs, entries, dramMib }, style) {
  const { shuffle, oneIn } = dice(style.rolls)
  const all = Object.entries(configs).map(([key, config]) => [key, restated(config, style)])
  const masters = [{}, {}]
  for (const [key, config] of style.order ? shuffle(all) : all) masters[Number(style.order && oneIn(3))][key] = config
  return {
    [MASTER]: yamlFile(masters[0], style),
    [OTHER_MASTER]: yamlFile(masters[1], style),
    [RUNNERS]: yamlFile(runners(dramMib), style),
    [CHANGELOG]: yamlFile(entries, style),
  }
}

test('a change of layout alone selects nothing', async () => {
  const law = fc.asyncProperty(project, layout, layout, async (same, before, after) => {
    const outcome = await sweepOf(filesOf(same, before), filesOf(same, after))
    expect(outcome.findings.filter(({ rule }) => rule !== 'changelog-layout')).toEqual([])
    expect(outcome.changes).toEqual({ added: [], removed: [], modified: [] })
    expect({ keys: outcome.keys, jobs: outcome.jobs, entries: outcome.metadata.entries }).toEqual({
      keys: [],
      jobs: [],
      entries: [],
    })
  })
  await holds(law, 70)
})

function setConcs(row, concs) {
  delete row['conc-start']
  delete row['conc-end']
  if (concs.length > 0) row['conc-list'] = concs
}

/** Each edits a project in place, given one of its keys with a scenario item, a row, and the row's or a worker's sizes. */
const EDITS = {
  image: ({ config }) => Object.assign(config, { image: `${config.image}0` }),
  model: ({ config }) => Object.assign(config, { model: config.model.toUpperCase() }),
  router: ({ config }) => Object.assign(config, { router: { name: 'relay', version: '1.1' } }),
  scenario: ({ item }) => Object.assign(item, item.isl ? { osl: 2048 } : { 'dram-utilization': 0.25 }),
  speculation: ({ row }) => Object.assign(row, { 'spec-decoding': 'mtp' }),
  ep: ({ sizes }) => Object.assign(sizes, { ep: 16 }),
  attention: ({ row, sizes }) => Object.assign(sizes, { 'dp-attn': sizes === row || !sizes['dp-attn'] }),
  setting: ({ sizes }) => sizes['additional-settings']?.push('MORE=1'),
  addConc: ({ row }) => setConcs(row, [...concsOf(row), 3]),
  dropConc: ({ row }) => setConcs(row, concsOf(row).slice(0, Math.max(1, concsOf(row).length - 1))),
  dropRow: ({ item }) => item['search-space'].splice(1, 1),
  repeatRow: ({ item, row }) => item['search-space'].push(structuredClone(row)),
  copyKey: ({ edited, config }) => Object.assign(edited.configs, { copy: structuredClone(config) }),
  dropKey: ({ edited, key }) => Object.keys(edited.configs).length > 1 && delete edited.configs[key],
  hardware: ({ edited }) => Object.assign(edited, { dramMib: 1_300_000 }),
}

function edit(original, names, numbers) {
  const { pick } = dice(numbers)
  const edited = structuredClone(original)
  for (const name of names) {
    const [key, config] = pick(Object.entries(edited.configs))
    const item = pick(Object.values(config.scenarios).flat())
    const row = pick(rowsOf({ scenarios: [[item]] }))
    EDITS[name]({ edited, key, config, item, row, sizes: row[pick(['prefill', 'decode'])] ?? row })
  }
  return edited
}

function fateOf(key, base, head) {
  const [before, after] = [base, head].map(({ configs, dramMib }) => configs[key] && pointsOf(configs[key], dramMib))
  if (!before || !after) return after ? 'added' : 'removed'
  if (after.some((point) => !before.includes(point))) return 'gains'
  return before.some((point) => !after.includes(point)) ? 'only loses' : 'same'
}

test('a new point selects its key, and a lost point only lists it, whatever the layouts', async () => {
  const seen = tally()
  const edits = fc.array(fc.noBias(fc.constantFrom(...Object.keys(EDITS))), { minLength: 1, maxLength: 3 })
  const layouts = fc.oneof(
    fc.tuple(layout, layout),
    // In one layout, keys that are not edited keep their text and are never parsed.
    layout.map((style) => [style, style]),
  )
  const law = fc.asyncProperty(project, edits, rolls, layouts, async (base, names, numbers, [before, after]) => {
    const head = edit(base, names, numbers)
    const keys = Object.keys({ ...base.configs, ...head.configs }).sort()
    const keysThat = (...fates) => keys.filter((key) => fates.includes(fateOf(key, base, head)))
    for (const key of keys) seen.add(fateOf(key, base, head))

    const outcome = await sweepOf(filesOf(base, before), filesOf(head, after))
    expect(errorsOf(outcome)).toEqual([])
    expect(outcome.changes).toEqual({
      added: keysThat('added'),
      removed: keysThat('removed'),
      modified: keysThat('gains', 'only loses'),
    })
    expect(outcome.keys.toSorted()).toEqual(keysThat('added', 'gains'))
    const running = new Set(outcome.jobs.map(({ key }) => key))
    expect([...running].sort()).toEqual(keysThat('added', 'gains'))
  })
  await holds(law, 100)
  expect(seen.rarerThan(3, ['added', 'removed', 'gains', 'only loses', 'same'])).toEqual([])
})

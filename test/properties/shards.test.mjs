// Shards hold every job of the plan exactly once, within GitHub's limits.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildOutputs } from '../../src/render/outputs.ts'
import { errorsOf, sweepOf } from '../support/in-memory.mjs'
import { CHANGELOG, entry, MASTER, POLICY, RUNNERS } from '../support/sample.mjs'
import { config, masterOf, rowsOf, runners } from './generators/configs.mjs'
import { PLAIN_LAYOUT, yamlText } from './generators/layouts.mjs'
import { holds, tally } from './seeded.mjs'

/** A config with many jobs, or with long ones. */
const bulky = fc
  .tuple(config, fc.constantFrom(0, 40, 150), fc.constantFrom('', '', 'x'.repeat(1200), '"é'.repeat(400)))
  .map(([original, concs, padding]) => {
    const value = { ...structuredClone(original), image: original.image + padding }
    const [row] = rowsOf(value)
    delete row['conc-start']
    delete row['conc-end']
    // One of them twice, which gives two jobs that are alike in every field.
    row['conc-list'] = [1, 1, ...Array.from({ length: concs }, (_, index) => index + 2)]
    return value
  })

const queue = fc.record({
  runId: fc.bigInt(1n, 10n ** 18n).map(String),
  runAttempt: fc.constantFrom('1', '12'),
  labels: fc.subarray(['skip_queue', 'patched']),
  pullNumber: fc.integer({ min: 1, max: 9_999_999 }),
})

const sizeOf = (outputs) =>
  Object.values(outputs).reduce(
    (sum, value) => sum + (typeof value === 'string' ? value : JSON.stringify(value)).length,
    0,
  )

const withoutQueue = ({ priority, 'queue-token': token, 'skip-queue-pr': pull, ...job }) => job

test("the shards are the plan, each job once and within GitHub's limits, whatever the run", async () => {
  const seen = tally()
  const description = fc.constantFrom('Run it', 'Run it. '.repeat(8000))
  const law = fc.asyncProperty(masterOf(bulky, 2, 4), description, queue, queue, async (configs, text, one, other) => {
    const base = { [RUNNERS]: yamlText(runners(1_000_000), PLAIN_LAYOUT), 'configs/ci-priority.yaml': POLICY }
    const head = { ...base, [MASTER]: yamlText(configs, PLAIN_LAYOUT), [CHANGELOG]: entry('*', { description: text }) }
    const outputs = async (request) => {
      const outcome = await sweepOf(base, head, request)
      expect(errorsOf(outcome)).toEqual([])
      return buildOutputs(outcome)
    }
    const whole = await outputs({ queue: one })
    const jobs = whole.matrix.include
    expect(new Set(jobs.map(({ name }) => name.toLowerCase())).size).toBe(jobs.length)

    let start = 0
    for (const shard of whole.shards) {
      // Odd shards come from another run, with other queue fields.
      const part = await outputs({ shard, queue: shard % 2 ? other : one })
      const { include } = part.matrix
      const view = (list) => JSON.stringify(shard % 2 ? list.map(withoutQueue) : list)
      expect(view(include)).toBe(view(jobs.slice(start, start + include.length)))
      expect(part.shards).toEqual(whole.shards)
      expect(include.length).toBeGreaterThan(0)
      expect(include.length).toBeLessThanOrEqual(256)
      expect(sizeOf(part)).toBeLessThanOrEqual(500_000)
      start += include.length
      if (sizeOf(part) > 400_000) seen.add('nearly full')
    }
    expect(start).toBe(jobs.length)
    if (jobs.length > 256) seen.add('too many for one')
  })
  await holds(law, 8)
  expect(seen.rarerThan(1, ['nearly full', 'too many for one'])).toEqual([])
})

// `npm run fuzz` gives each target FUZZ_SECONDS (default 20). FUZZ_SEED repeats a run.
import { randomInt } from 'node:crypto'
import fc from 'fast-check'
import { test } from 'vitest'

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 20)
const SEED = Number(process.env.FUZZ_SEED ?? randomInt(2 ** 31))
const BATCH = 500

/** Runs in batches, so that the end of the time never cuts short the shrinking of a find. */
export function fuzz(name, property, counts) {
  test(name, async () => {
    console.log(`${name}: FUZZ_SEED=${SEED}`)
    const end = Date.now() + SECONDS * 1000
    let batches = 0
    do {
      await fc.assert(property, { seed: SEED + batches++, numRuns: BATCH, includeErrorInReport: true })
      // Vitest gives up on a worker that never answers.
      await new Promise(setImmediate)
    } while (Date.now() < end)
    console.log(`  ${batches * BATCH} cases`, counts ?? '')
  })
}

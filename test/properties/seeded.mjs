import fc from 'fast-check'

/** The same cases on every run. PROPERTY_SEED tries others. `examples` are run first, whatever the seed. */
export const holds = (property, numRuns, examples = []) =>
  fc.assert(property, { numRuns, examples, seed: Number(process.env.PROPERTY_SEED ?? 1), includeErrorInReport: true })

/** Counts kinds of case, so that a test can tell that its generator still reaches them. */
export function tally() {
  const counts = {}
  return {
    counts,
    add(kind) {
      counts[kind] = (counts[kind] ?? 0) + 1
    },
    rarerThan: (least, kinds) => kinds.filter((kind) => (counts[kind] ?? 0) < least),
  }
}

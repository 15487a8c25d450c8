// The three switches that change which jobs a selected key gives. A label, an input or a flag turns one on.

export interface Modifiers {
  /** Keep only the lowest concurrency of each recipe. */
  trimConc: boolean
  /** Evaluate every job that can be evaluated, not just the usual few. */
  allEvals: boolean
  /** Run evals and no benchmarks. */
  evalsOnly: boolean
}

export const NO_MODIFIERS: Modifiers = { trimConc: false, allEvals: false, evalsOnly: false }

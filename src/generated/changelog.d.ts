// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `Changelog`'s JSON-Schema
 * via the `definition` "text".
 */
export type Text = string;
/**
 * This interface was referenced by `Changelog`'s JSON-Schema
 * via the `definition` "count".
 */
export type Count = number;

export interface Changelog {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `Changelog`'s JSON-Schema
 * via the `definition` "entry".
 */
export interface Entry {
  /**
   * Keys to run. * and ? are wildcards.
   *
   * @minItems 1
   */
  "config-keys": Text[] | string;
  /**
   * What changed. Quote text that has " #" or ": ".
   *
   * @minItems 1
   */
  description: string[] | string;
  /**
   * Link to the pull request.
   */
  "pr-link": string;
  /**
   * Run only these scenarios. Video runs only if it is named.
   *
   * @minItems 1
   */
  "scenario-type"?: ("fixed-seq-len" | "agentic-coding" | "video-generation")[];
  /**
   * Run evals and no benchmarks.
   */
  "evals-only"?: boolean;
  /**
   * Run every eval and no benchmarks.
   */
  "all-evals"?: boolean;
  /**
   * Run benchmarks and no evals.
   */
  "no-evals"?: boolean;
  /**
   * Run only the points that the base lacks, and no evals.
   */
  "append-only"?: boolean;
  /**
   * Drop multi-node evals whose prefill ep is lower.
   */
  "eval-min-prefill-ep"?: number;
  /**
   * The keys are removed by this change. Nothing runs.
   */
  retired?: boolean;
}

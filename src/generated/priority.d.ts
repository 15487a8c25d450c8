// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `PriorityPolicy`'s JSON-Schema
 * via the `definition` "score".
 */
export type Score = number;

/**
 * Queue priority of jobs. Higher scores run first.
 */
export interface PriorityPolicy {
  version: 1;
  "base-score": Score;
  adjustments?: {
    event?: Scores;
    "multi-node"?: Score;
    agentic?: Score;
    "eval-only"?: Score;
    precision?: Scores;
    "spec-decoding"?: Scores;
    "framework-prefix"?: Scores;
    "model-prefix"?: Scores;
  };
  labels?: {
    "skip-queue"?: {
      name: string;
    };
    "checklist-complete"?: {
      names?: string[];
      adjustment: Score;
    };
    patchwork?: {
      names?: string[];
      score: Score;
      "waived-by"?: string[];
    };
  };
}
/**
 * This interface was referenced by `PriorityPolicy`'s JSON-Schema
 * via the `definition` "scores".
 */
export interface Scores {
  [k: string]: Score;
}

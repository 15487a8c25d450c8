// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `PriorityPolicy`'s JSON-Schema
 * via the `definition` "score".
 */
export type Score = number;
/**
 * This interface was referenced by `PriorityPolicy`'s JSON-Schema
 * via the `definition` "text".
 */
export type Text = string;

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
    "additional-node"?: Score;
    "checklist-complete"?: Score;
  };
  labels?: {
    "skip-queue"?: {
      name: Text;
    };
    "checklist-complete"?: {
      names?: Text[];
      adjustment: Score;
    };
    patchwork?: {
      names?: Text[];
      score: Score;
      "waived-by"?: Text[];
    };
  };
  "patchwork-score"?: Score;
}
/**
 * This interface was referenced by `PriorityPolicy`'s JSON-Schema
 * via the `definition` "scores".
 */
export interface Scores {
  [k: string]: Score;
}

// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `RunnersFile`'s JSON-Schema
 * via the `definition` "text".
 */
export type Text = string;
/**
 * This interface was referenced by `RunnersFile`'s JSON-Schema
 * via the `definition` "count".
 */
export type Count = number;

/**
 * Runner labels and hardware facts. Until July 2026 the file was the bare label map.
 */
export interface RunnersFile {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `RunnersFile`'s JSON-Schema
 * via the `definition` "runners".
 */
export interface Runners {
  labels: Labels;
  /**
   * Label to facts.
   */
  hardware?: {
    [k: string]: Hardware;
  };
  /**
   * Facts of the label cluster:<id>. Other fields are allowed and not read.
   */
  clusters?: {
    [k: string]: {
      /**
       * DRAM of one node, in MiB.
       */
      "available-cpu-dram-mib"?: number;
      /**
       * GPUs of one node.
       */
      "gpus-per-node"?: number;
      [k: string]: unknown;
    };
  };
}
/**
 * Label to node names.
 *
 * This interface was referenced by `RunnersFile`'s JSON-Schema
 * via the `definition` "labels".
 */
export interface Labels {
  /**
   * @minItems 1
   */
  [k: string]: Text[];
}
/**
 * This interface was referenced by `RunnersFile`'s JSON-Schema
 * via the `definition` "hardware".
 */
export interface Hardware {
  /**
   * DRAM of one node, in MiB.
   */
  "available-cpu-dram-mib": number;
  /**
   * GPUs of one node.
   */
  "gpus-per-node": number;
}

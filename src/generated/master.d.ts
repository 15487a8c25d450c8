// Generated from schemas/ by `npm run bundle`.

/**
 * Non-empty text that does not start with image:
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "version".
 */
export type Version = string;
/**
 * KV transfer library of a multi-node config. On the config or on its rows, not both.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "kv-p2p-transfer".
 */
export type KvP2PTransfer = string;
/**
 * Tensor parallel size.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "tp".
 */
export type Tp = number;
/**
 * Pipeline parallel size. Default 1.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "pp".
 */
export type Pp = number;
/**
 * Decode context parallel size. Divides tp. Default 1.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "dcp-size".
 */
export type DcpSize = number;
/**
 * Prefill context parallel size. Default 1.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "pcp-size".
 */
export type PcpSize = number;
/**
 * Expert parallel size.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "ep".
 */
export type Ep = number;
/**
 * Data-parallel attention.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "dp-attn".
 */
export type DpAttn = boolean;
/**
 * Concurrencies, in the order that they run.
 *
 * @minItems 1
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "conc-list".
 */
export type ConcList = number[];
/**
 * First concurrency of a range that doubles.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "conc-start".
 */
export type ConcStart = number;
/**
 * Last concurrency of the range.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "conc-end".
 */
export type ConcEnd = number;
/**
 * Speculative decoding. Default none.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "spec-decoding".
 */
export type SpecDecoding = "none" | "mtp" | "draft_model";
/**
 * file[:selector] in srt-recipe-dir.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "srt-recipe".
 */
export type SrtRecipe = string;
/**
 * file[:selector] in srt-recipe-dir, for evals.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "eval-srt-recipe".
 */
export type EvalSrtRecipe = string;
/**
 * Where the KV cache spills.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "kv-offloading".
 */
export type KvOffloading = "none" | "dram";
/**
 * Workers in the pool.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "num-worker".
 */
export type NumWorker = number;
/**
 * NAME=value lines for the launcher.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "additional-settings".
 */
export type AdditionalSettings = string[];
/**
 * On both workers or neither.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "hardware".
 */
export type Hardware = string;
/**
 * Carried into the job.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "gpus-per-worker".
 */
export type GpusPerWorker = number;
/**
 * Carried into the job.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "dwdp-size".
 */
export type DwdpSize = number;
/**
 * Nodes of a row with worker: the job's node-count.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "num-nodes".
 */
export type NumNodes = number;

export interface MasterFile {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "config".
 */
export interface Config {
  /**
   * Container image.
   */
  image: string;
  /**
   * Model name or path.
   */
  model: string;
  /**
   * Short model name, used in exp-name and script names.
   */
  "model-prefix": string;
  /**
   * Such as fp8.
   */
  precision: string;
  /**
   * Such as vllm or sglang.
   */
  framework: string;
  /**
   * A label of runners.yaml. Agentic configs need cluster:<name>.
   */
  runner: string;
  /**
   * Whether rows describe workers on several nodes.
   */
  multinode: boolean;
  /**
   * Whether prefill and decode are apart. Needs multinode.
   */
  disagg?: boolean;
  router?: Router;
  "kv-p2p-transfer"?: KvP2PTransfer;
  /**
   * Folder of the rows' srt-recipe files.
   */
  "srt-recipe-dir"?: string;
  /**
   * At least one must have an item.
   */
  scenarios?: {
    "fixed-seq-len"?: FixedScenario[];
    "agentic-coding"?: AgenticScenario[];
  };
  /**
   * The name of scenarios.fixed-seq-len until April 2026.
   */
  "seq-len-configs"?: FixedScenario[];
}
/**
 * On the config or on its rows, not both.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "router".
 */
export interface Router {
  name: string;
  version: Version;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "fixed-scenario".
 */
export interface FixedScenario {
  /**
   * Input length in tokens.
   */
  isl: number;
  /**
   * Output length in tokens.
   */
  osl: number;
  /**
   * Carried into the job.
   */
  "require-power"?: boolean;
  /**
   * The rows: each is one recipe and its concurrencies.
   *
   * @minItems 1
   */
  "search-space": {
    [k: string]: unknown;
  }[];
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "agentic-scenario".
 */
export interface AgenticScenario {
  /**
   * Share of a node's DRAM for offloading. Needed when a row offloads.
   */
  "dram-utilization"?: number;
  /**
   * The rows: each is one recipe and its concurrencies.
   *
   * @minItems 1
   */
  "search-space": {
    [k: string]: unknown;
  }[];
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "single-node-row".
 */
export interface SingleNodeRow {
  tp: Tp;
  pp?: Pp;
  "dcp-size"?: DcpSize;
  "pcp-size"?: PcpSize;
  ep?: Ep;
  "dp-attn"?: DpAttn;
  "conc-list"?: ConcList;
  "conc-start"?: ConcStart;
  "conc-end"?: ConcEnd;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  "srt-recipe"?: SrtRecipe;
  "eval-srt-recipe"?: EvalSrtRecipe;
  power?: Power;
}
/**
 * Carried into the job.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "power".
 */
export interface Power {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "agentic-row".
 */
export interface AgenticRow {
  tp: Tp;
  pp?: Pp;
  "dcp-size"?: DcpSize;
  "pcp-size"?: PcpSize;
  ep?: Ep;
  "dp-attn"?: DpAttn;
  "kv-offloading": KvOffloading;
  "kv-offload-backend"?: KvOffloadBackend;
  "conc-list"?: ConcList;
  "conc-start"?: ConcStart;
  "conc-end"?: ConcEnd;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  "srt-recipe"?: SrtRecipe;
  "eval-srt-recipe"?: EvalSrtRecipe;
  power?: Power;
}
/**
 * Present exactly when kv-offloading is dram.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "kv-offload-backend".
 */
export interface KvOffloadBackend {
  name: string;
  version?: Version;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "multi-node-row".
 */
export interface MultiNodeRow {
  prefill?: Worker;
  decode?: Worker;
  worker?: SoleWorker;
  "num-nodes"?: NumNodes;
  "kv-p2p-transfer"?: KvP2PTransfer;
  "conc-list"?: ConcList;
  "conc-start"?: ConcStart;
  "conc-end"?: ConcEnd;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  "srt-recipe"?: SrtRecipe;
  "eval-srt-recipe"?: EvalSrtRecipe;
  power?: Power;
}
/**
 * A pool of prefill or decode workers.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "worker".
 */
export interface Worker {
  "num-worker": NumWorker;
  tp: Tp;
  pp?: Pp;
  "dcp-size"?: DcpSize;
  "pcp-size"?: PcpSize;
  ep: Ep;
  "dp-attn": DpAttn;
  "additional-settings"?: AdditionalSettings;
  hardware?: Hardware;
  "gpus-per-worker"?: GpusPerWorker;
  "dwdp-size"?: DwdpSize;
}
/**
 * In place of prefill and decode, without disagg. Needs num-nodes.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "sole-worker".
 */
export interface SoleWorker {
  "num-worker"?: NumWorker;
  tp: Tp;
  pp?: Pp;
  "dcp-size"?: DcpSize;
  "pcp-size"?: PcpSize;
  ep: Ep;
  "dp-attn": DpAttn;
  "additional-settings"?: AdditionalSettings;
  hardware?: Hardware;
  "gpus-per-worker"?: GpusPerWorker;
  "dwdp-size"?: DwdpSize;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "multi-node-agentic-row".
 */
export interface MultiNodeAgenticRow {
  prefill?: Worker;
  decode?: Worker;
  worker?: SoleWorker;
  "num-nodes"?: NumNodes;
  "kv-p2p-transfer"?: KvP2PTransfer;
  "kv-offloading"?: KvOffloading;
  "kv-offload-backend"?: KvOffloadBackend;
  "conc-list"?: ConcList;
  "conc-start"?: ConcStart;
  "conc-end"?: ConcEnd;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  "srt-recipe"?: SrtRecipe;
  "eval-srt-recipe"?: EvalSrtRecipe;
  power?: Power;
}

// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "text".
 */
export type Text = string;
/**
 * Non-empty text that does not start with image:
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "version".
 */
export type Version = string;
/**
 * In the job only when true.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "flag".
 */
export type Flag = boolean;
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "count".
 */
export type Count = number;
/**
 * Concurrencies, in the order that they run.
 *
 * @minItems 1
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "conc-list".
 */
export type ConcList = Count[];
/**
 * Data-parallel attention.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "dp-attn".
 */
export type DpAttn = boolean;
/**
 * Speculative decoding. Default none. The setting extra-values allows others.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "spec-decoding".
 */
export type SpecDecoding = "none" | "mtp" | "draft_model";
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
 * Nodes of a row with worker: the job's node-count.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "num-nodes".
 */
export type NumNodes = number;
/**
 * On both workers or neither.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "hardware".
 */
export type Hardware = string;
/**
 * The GPUs of one worker: tp × pp × pcp-size.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "gpus-per-worker".
 */
export type GpusPerWorker = number;
/**
 * Multiplies the worker's GPUs. Default 1.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "dwdp-size".
 */
export type DwdpSize = number;
/**
 * KV transfer library of a multi-node config. On the config or on its rows, not both.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "kv-p2p-transfer".
 */
export type KvP2PTransfer = string;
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
  /**
   * KV transfer library of a multi-node config. On the config or on its rows, not both.
   */
  "kv-p2p-transfer"?: string;
  /**
   * Folder of the rows' srt-recipe files. A key that has it is read in the recipe layout.
   */
  "srt-recipe-dir"?: string;
  /**
   * At least one must have an item.
   */
  scenarios?: {
    "fixed-seq-len"?: FixedScenario[];
    "agentic-coding"?: AgenticScenario[];
    "video-generation"?: VideoScenario[];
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
  name: Text;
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
  "require-power"?: Flag;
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
   * Share of a node's DRAM for offloading. Without srt-recipe-dir, needed when a row offloads.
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
 * via the `definition` "video-scenario".
 */
export interface VideoScenario {
  /**
   * File name of the video spec.
   */
  spec: string;
  /**
   * The set of prompts.
   */
  set: string;
  /**
   * The rows: each is one job.
   *
   * @minItems 1
   */
  "search-space": VideoRow[];
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "video-row".
 */
export interface VideoRow {
  /**
   * The job's GPUs.
   */
  gpus: number;
  /**
   * file[:selector] in srt-recipe-dir.
   */
  "srt-recipe": string;
  "conc-list": ConcList;
  power?: Power;
  "cpu-power"?: Flag;
  "require-power"?: Flag;
}
/**
 * In the job only when true.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "power".
 */
export interface Power {
  [k: string]: unknown;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "single-node-row".
 */
export interface SingleNodeRow {
  /**
   * Tensor parallel size.
   */
  tp: number;
  /**
   * Pipeline parallel size. Default 1.
   */
  pp?: number;
  /**
   * Decode context parallel size. Divides tp. Default 1.
   */
  "dcp-size"?: number;
  /**
   * Prefill context parallel size. Default 1.
   */
  "pcp-size"?: number;
  /**
   * Expert parallel size.
   */
  ep?: number;
  "dp-attn"?: DpAttn;
  "conc-list"?: ConcList;
  /**
   * First concurrency of a range that doubles.
   */
  "conc-start"?: number;
  /**
   * Last concurrency of the range.
   */
  "conc-end"?: number;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  /**
   * file[:selector] in srt-recipe-dir.
   */
  "srt-recipe"?: string;
  /**
   * file[:selector] in srt-recipe-dir, for evals.
   */
  "eval-srt-recipe"?: string;
  power?: Power;
  "cpu-power"?: Flag;
  "require-power"?: Flag;
  /**
   * The GPUs of one worker: tp × pp × pcp-size.
   */
  "gpus-per-worker"?: number;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "agentic-row".
 */
export interface AgenticRow {
  /**
   * Tensor parallel size.
   */
  tp: number;
  /**
   * Pipeline parallel size. Default 1.
   */
  pp?: number;
  /**
   * Decode context parallel size. Divides tp. Default 1.
   */
  "dcp-size"?: number;
  /**
   * Prefill context parallel size. Default 1.
   */
  "pcp-size"?: number;
  /**
   * Expert parallel size.
   */
  ep?: number;
  "dp-attn"?: DpAttn;
  "kv-offloading": KvOffloading;
  "kv-offload-backend"?: KvOffloadBackend;
  "conc-list"?: ConcList;
  /**
   * First concurrency of a range that doubles.
   */
  "conc-start"?: number;
  /**
   * Last concurrency of the range.
   */
  "conc-end"?: number;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  /**
   * file[:selector] in srt-recipe-dir.
   */
  "srt-recipe"?: string;
  /**
   * file[:selector] in srt-recipe-dir, for evals.
   */
  "eval-srt-recipe"?: string;
  power?: Power;
  "cpu-power"?: Flag;
  "require-power"?: Flag;
  /**
   * The GPUs of one worker: tp × pp × pcp-size.
   */
  "gpus-per-worker"?: number;
}
/**
 * Present exactly when kv-offloading is dram.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "kv-offload-backend".
 */
export interface KvOffloadBackend {
  name: Text;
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
  /**
   * Nodes of a row with worker: the job's node-count.
   */
  "num-nodes"?: number;
  /**
   * KV transfer library of a multi-node config. On the config or on its rows, not both.
   */
  "kv-p2p-transfer"?: string;
  "conc-list"?: ConcList;
  /**
   * First concurrency of a range that doubles.
   */
  "conc-start"?: number;
  /**
   * Last concurrency of the range.
   */
  "conc-end"?: number;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  /**
   * file[:selector] in srt-recipe-dir.
   */
  "srt-recipe"?: string;
  /**
   * file[:selector] in srt-recipe-dir, for evals.
   */
  "eval-srt-recipe"?: string;
  power?: Power;
  "cpu-power"?: Flag;
  "require-power"?: Flag;
}
/**
 * A pool of prefill or decode workers.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "worker".
 */
export interface Worker {
  "num-worker": NumWorker;
  /**
   * Tensor parallel size.
   */
  tp: number;
  /**
   * Pipeline parallel size. Default 1.
   */
  pp?: number;
  /**
   * Decode context parallel size. Divides tp. Default 1.
   */
  "dcp-size"?: number;
  /**
   * Prefill context parallel size. Default 1.
   */
  "pcp-size"?: number;
  /**
   * Expert parallel size.
   */
  ep: number;
  "dp-attn": DpAttn;
  "additional-settings"?: AdditionalSettings;
  /**
   * On both workers or neither.
   */
  hardware?: string;
  /**
   * The GPUs of one worker: tp × pp × pcp-size.
   */
  "gpus-per-worker"?: number;
  /**
   * Multiplies the worker's GPUs. Default 1.
   */
  "dwdp-size"?: number;
}
/**
 * In place of prefill and decode, without disagg. Without srt-recipe-dir, needs num-nodes.
 *
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "sole-worker".
 */
export interface SoleWorker {
  "num-worker"?: NumWorker;
  /**
   * Tensor parallel size.
   */
  tp: number;
  /**
   * Pipeline parallel size. Default 1.
   */
  pp?: number;
  /**
   * Decode context parallel size. Divides tp. Default 1.
   */
  "dcp-size"?: number;
  /**
   * Prefill context parallel size. Default 1.
   */
  "pcp-size"?: number;
  /**
   * Expert parallel size.
   */
  ep: number;
  "dp-attn": DpAttn;
  "additional-settings"?: AdditionalSettings;
  /**
   * On both workers or neither.
   */
  hardware?: string;
  /**
   * The GPUs of one worker: tp × pp × pcp-size.
   */
  "gpus-per-worker"?: number;
  /**
   * Multiplies the worker's GPUs. Default 1.
   */
  "dwdp-size"?: number;
}
/**
 * This interface was referenced by `MasterFile`'s JSON-Schema
 * via the `definition` "multi-node-agentic-row".
 */
export interface MultiNodeAgenticRow {
  prefill?: Worker;
  decode?: Worker;
  worker?: SoleWorker;
  /**
   * Nodes of a row with worker: the job's node-count.
   */
  "num-nodes"?: number;
  /**
   * KV transfer library of a multi-node config. On the config or on its rows, not both.
   */
  "kv-p2p-transfer"?: string;
  "kv-offloading"?: KvOffloading;
  "kv-offload-backend"?: KvOffloadBackend;
  "conc-list"?: ConcList;
  /**
   * First concurrency of a range that doubles.
   */
  "conc-start"?: number;
  /**
   * Last concurrency of the range.
   */
  "conc-end"?: number;
  "spec-decoding"?: SpecDecoding;
  router?: Router;
  /**
   * file[:selector] in srt-recipe-dir.
   */
  "srt-recipe"?: string;
  /**
   * file[:selector] in srt-recipe-dir, for evals.
   */
  "eval-srt-recipe"?: string;
  power?: Power;
  "cpu-power"?: Flag;
  "require-power"?: Flag;
}

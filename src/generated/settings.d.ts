// Generated from schemas/ by `npm run bundle`.

/**
 * This interface was referenced by `SettingsFile`'s JSON-Schema
 * via the `definition` "names".
 */
export type Names = Text[] | string;
/**
 * This interface was referenced by `SettingsFile`'s JSON-Schema
 * via the `definition` "text".
 */
export type Text = string;
/**
 * Globs of code that takes part in every measurement, and that no script names. An edit to it makes every job run again.
 */
export type Names1 = Text[] | string;
/**
 * Patterns of the artifacts that are logs. They do not count as a job's results, and are not gathered.
 */
export type Names2 = Text[] | string;

/**
 * What the action and the command line must agree on.
 */
export interface SettingsFile {
  /**
   * Format of this file. Default 1.
   */
  version?: 1;
  /**
   * Folder of the master files, from the repository root.
   */
  "config-dir"?: string;
  /**
   * Default: perf-changelog.yaml in the project root.
   */
  "changelog-file"?: string;
  /**
   * Default: runners.yaml beside the master files.
   */
  "runners-file"?: string;
  /**
   * Default: ci-priority.yaml beside the master files.
   */
  "priority-file"?: string;
  /**
   * New field names, by where they may stand. They are carried into jobs as written.
   */
  "extra-fields"?: {
    config?: Names;
    scenario?: Names;
    row?: Names;
    worker?: Names;
    entry?: Names;
  };
  /**
   * New values for a field that has a fixed list of them.
   */
  "extra-values"?: {
    /**
     * Names in lower case, of letters, digits, _, . and -.
     */
    "spec-decoding"?: string[] | string;
  };
  /**
   * Rule name to level.
   */
  rules?: {
    [k: string]: "error" | "warning" | "off" | false;
  };
  /**
   * Script patterns by kind of job, from the project root. The first that exists serves. Placeholders: {model-prefix} {precision} {hw} {framework} {mtp}.
   */
  "launch-files"?: {
    "single-node"?: Names;
    agentic?: Names;
    "multi-node"?: Names;
    "multi-node-agentic"?: Names;
  };
  /**
   * Your names for each label, in place of the default name. related adds labels that start a run and do nothing else.
   */
  labels?: {
    "sweep-enabled"?: Names;
    "full-sweep-enabled"?: Names;
    "full-sweep-fail-fast"?: Names;
    "non-canary-full-sweep-enabled"?: Names;
    "full-sweep-fail-fast-no-canary"?: Names;
    "all-evals"?: Names;
    "evals-only"?: Names;
    related?: Names;
  };
  /**
   * Refuse a plan with more jobs. It can only lower the limit.
   */
  "max-jobs"?: number;
  "shared-files"?: Names1;
  "non-result-artifacts"?: Names2;
  /**
   * Reuse no run that is older than this many days.
   */
  "reuse-days"?: number;
  /**
   * An http or https address with no query, or `none`.
   */
  "visualizer-url"?: string;
  /**
   * Markdown file that replaces the text of the contribution comment.
   */
  "contribution-template"?: string;
  /**
   * Model prefix to the suite that evaluates all its agentic jobs, in the recipe layout. It adds to the built-in table; off takes a prefix out.
   */
  "vendor-evals"?: {
    [k: string]: unknown;
  };
}
/**
 * This interface was referenced by `SettingsFile`'s JSON-Schema
 * via the `definition` "suite".
 */
export interface Suite {
  "eval-framework": Text;
  "eval-suite": string;
}

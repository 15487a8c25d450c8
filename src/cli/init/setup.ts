// What the files that `init` writes depend on: the action's address, and what the repository already has.

/** InferenceX's own scripts. A workflow calls them only in a repository that has them. */
export const SCRIPTS = {
  processResult: 'utils/process_result.py',
  validateEvals: 'utils/evals/validate_scores.py',
  collectEvals: 'utils/collect_eval_results.py',
}

export interface Setup {
  /** What follows `uses:`, such as `example/sweep-matrix@v1`. */
  action: string
  defaultBranch: string
  /** The labels that the gate acts on. Adding or removing one replaces a running sweep. */
  labels: string[]
  /** Whether there is a `runners/launch_*.sh`. */
  hasLaunchers: boolean
  hasScript(path: string): boolean
}

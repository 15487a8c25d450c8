// What the files that `init` writes depend on: the action's address, and what the repository already has.

/** InferenceX's own scripts, from the project's folder. A workflow calls them only in a repository that has them. */
export const SCRIPTS = {
  processResult: 'utils/process_result.py',
  validateEvals: 'utils/evals/validate_scores.py',
  collectEvals: 'utils/collect_eval_results.py',
  launcherSettings: ['benchmarks/runtime_settings.sh', 'runners/runtime_settings.sh'],
}

export interface Setup {
  /** What follows `uses:`, such as `example/sweep-matrix@v1`. */
  action: string
  defaultBranch: string
  /** The labels that the gate acts on. Adding or removing one replaces a running sweep. */
  labels: string[]
  settingsFile: string
  /** Whether there is a `runners/launch_*.sh`. */
  hasLaunchers: boolean
  /** The folder that holds that `runners/`, and in which jobs run: `.`, or a subfolder such as `inferencex-e2e`. */
  projectFolder: string
  /** `path` starts at `projectFolder`. */
  hasScript(path: string): boolean
}

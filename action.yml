name: sweep-matrix
description: Turns a change to InferenceX configs into a job matrix, and reviews it before any GPU time is spent.
branding:
  icon: grid
  color: green

inputs:
  command:
    description: "`plan` the jobs, export one job's variables with `env`, `gather` reused results into this run, `check` that every job has passed, or post the results with `visualizer`."
    default: plan
  token:
    description: For the API. Not needed when the clone has both commits and nothing is posted.
    default: ${{ github.token }}
  select:
    description: "What selects a key: a new `changelog` entry, a changed `config`, changed launch `scripts`."
    default: changelog, config
  base-ref:
    description: Compare the head against its merge base with this ref, in place of the event's base.
  head-ref:
    description: Plan this ref, in place of the event's head.
  pull-request:
    description: A pull request's number, for a run that a dispatch or a comment starts.
  generate:
    description: A `full-sweep` or `test-config` command line to plan in place of a comparison.
  jobs-from:
    description: A JSON file that your own generator wrote. Its jobs are the plan.
  trim-conc:
    description: Keep only the lowest concurrency of each recipe.
    default: "false"
  all-evals:
    description: Evaluate every job that can be.
    default: "false"
  evals-only:
    description: Run evals and no benchmarks.
    default: "false"
  require-label:
    description: Give a pull request jobs only when it has a sweep label.
    default: "false"
  sweep-drafts:
    description: Run a draft too, once it has a sweep label.
    default: "false"
  reuse:
    description: "Leave out jobs that have passed: on a later push (`pull-request`), after the `merge`, or by a `command`."
  comments:
    description: Which comments `plan` posts, or `none`.
    default: contribution, plan
  shard:
    description: A number from `shards`. Every job output then holds only that shard, and nothing is posted.
  only:
    description: "With `shard`: keep only each key's `canaries`, or only the `remaining` jobs."
  ticket:
    description: The planning call's `ticket`. With it, a later call of the same run needs no other input.
  job:
    description: "For `env`: one job as JSON, such as `toJSON(matrix)` gives."
  part:
    description: "For `gather`: a number from `gather-parts`. Without it, one call copies everything."
  results:
    description: "For the visualizer: this run's result files, or folders of them, one a line."
  baseline:
    description: The same for the rows to compare them with, such as the published ones.
  priority-criteria:
    description: A JSON list of words. Only the priority adjustments that it names count.
  settings:
    description: The settings file. The default one is optional.
    default: .github/sweep-matrix.yaml
  default-token:
    description: Leave this alone. It lets an empty `token` mean the workflow's.
    default: ${{ github.token }}

outputs:
  matrix:
    description: '`{"include":[…]}` with every job, each with `name`, `config-key`, `kind` and `gpus`.'
  has-jobs:
    description: "`true` if there are jobs to run."
  job-count:
    description: The number of jobs.
  reason:
    description: One sentence on why this runs or does not.
  config-keys:
    description: JSON list of the selected keys.
  changes:
    description: '`{"added":[…],"removed":[…],"modified":[…]}` with sorted keys, whatever `select` says.'
  base-sha:
    description: The base commit that was read. Empty with `generate`.
  head-sha:
    description: The head commit that was read. Jobs check this out.
  search-space-config:
    description: The jobs in the lists and buckets of the InferenceX workflow.
  canary-config:
    description: With a canary label, a list of the one job to try first. Else `[]`.
  remaining-search-space-config:
    description: "`search-space-config` without the canary."
  jobs-by-kind:
    description: The jobs of `matrix` in ten lists, one for each `kind`.
  canary-by-kind:
    description: With a canary label, each key's cheapest benchmark, in the form of `jobs-by-kind`. Else no job.
  remaining-by-kind:
    description: "`jobs-by-kind` without the jobs of `canary-by-kind`."
  shards:
    description: JSON list of shard numbers from 1. Each shard is within GitHub's limits.
  ticket:
    description: What this call decided, for the later calls of the same run.
  reused-count:
    description: With `reuse`, the number of jobs that have passed, and are in no job output.
  reused-runs:
    description: JSON list of the runs that have their results.
  source-run-id:
    description: The one earlier run that stands for the whole plan. Else empty.
  gather-parts:
    description: JSON list of numbers from 1, one for each call of `gather`. It is `[]` if there is nothing to copy.
  fail-fast:
    description: "`true` with a fail-fast label."
  plan-file:
    description: Path of a JSON file with the whole plan and its findings.

runs:
  using: node24
  main: dist/action/index.js

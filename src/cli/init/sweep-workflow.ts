// The main workflow that `init` writes: plan, canaries, benchmarks, gather, collect, comment and check.
// In this text, `\${` is a plain `${` of the workflow or of bash.

import { join } from 'node:path/posix'
import { DEFAULT_SETTINGS_FILE } from '../../project/settings.js'
import { chunk } from '../../values.js'
import { BENCHMARK_WORKFLOW_FILE } from './benchmark-workflow.js'
import { SCRIPTS, type Setup } from './setup.js'

export const SWEEP_WORKFLOW_FILE = '.github/workflows/sweep.yml'

const LABELS_PER_LINE = 5

/** A JSON list for a string in a workflow expression, where a quote is doubled. */
function formatLabels(labels: string[]): string {
  const quoted = labels.map((label) => JSON.stringify(label).replaceAll("'", "''"))
  const lines = chunk(quoted, LABELS_PER_LINE).map((line) => line.join(', '))
  return `[${lines.join(',\n    ')}]`
}

const renderEvalCollector = (projectFolder: string): string => `
      - uses: actions/checkout@v6
        with: { ref: "\${{ needs.plan.outputs.head-sha }}", path: project, persist-credentials: false }
      - run: pip install tabulate && python3 ${join('project', projectFolder, SCRIPTS.collectEvals)} evals all >> "$GITHUB_STEP_SUMMARY"`

/** An eval's row has a `task`. On a re-run, the downloads also hold the file that the last attempt joined. */
const JOIN_EVAL_ROWS = `
      - run: |
          mkdir -p evals && find evals -name '*.json' ! -name agg_eval_all.json -exec cat {} + |
            jq --slurp 'flatten | map(select(.task?))' > agg_eval_all.json`

export function renderSweepWorkflow(setup: Setup): string {
  const { action, defaultBranch, labels, settingsFile, projectFolder, hasScript } = setup
  // Only the planning call needs the path. Its ticket tells the later ones.
  const settingsInput = settingsFile === DEFAULT_SETTINGS_FILE ? '' : `, settings: ${JSON.stringify(settingsFile)}`
  return `# Benchmarks what a pull request changes, leaves out the jobs that have passed, and reports on the results.
name: Sweep
on:
  pull_request: { types: [opened, reopened, synchronize, ready_for_review, labeled, unlabeled, edited] }
  merge_group:
  push: { branches: [${JSON.stringify(defaultBranch)}] }
permissions: { contents: read, actions: read, pull-requests: read }
# Without this and a token, download-artifact skips whatever a run has past its 1,000th artifact.
env: { ACTIONS_ARTIFACT_MAX_ARTIFACT_COUNT: 100000 }

# A push, a new base or one of these labels replaces a pull request's running sweep. Other events cancel nothing.
concurrency:
  group: >-
    sweep-\${{ (github.event.action != 'edited' || github.event.changes.base) && (!github.event.label || contains(fromJSON(
    '${formatLabels(labels)}'
    ), github.event.label.name)) && github.event.number || github.run_id }}
  cancel-in-progress: true

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions: { contents: read, actions: read, pull-requests: write }
    outputs:
      ticket: \${{ steps.sweep.outputs.ticket }}
      head-sha: \${{ steps.sweep.outputs.head-sha }}
      shards: \${{ steps.sweep.outputs.shards }}
      fail-fast: \${{ steps.sweep.outputs.fail-fast }}
      gather-parts: \${{ steps.sweep.outputs.gather-parts }}
      source-run-id: \${{ steps.sweep.outputs.source-run-id }}
      has-jobs: \${{ steps.sweep.outputs.has-jobs }}
      has-canaries: \${{ contains(steps.sweep.outputs.canary-by-kind, 'config-key') }}
      reuses-evals: \${{ contains(steps.sweep.outputs.reused-runs, '-eval') }}
      has-results: \${{ steps.sweep.outputs.has-jobs == 'true' || steps.sweep.outputs.reused-count > 0 }}
    steps:
      - id: sweep
        uses: ${action}
        with: { reuse: "pull-request, merge, command", require-label: false${settingsInput} }

  canaries: # With a label such as full-sweep-enabled, each key's cheapest job must pass before the rest start.
    needs: plan
    if: needs.plan.outputs.has-canaries == 'true'
    strategy: { fail-fast: "\${{ needs.plan.outputs.fail-fast == 'true' }}", matrix: { shard: "\${{ fromJSON(needs.plan.outputs.shards) }}" } }
    uses: ./${BENCHMARK_WORKFLOW_FILE}
    with: { only: canaries, shard: "\${{ matrix.shard }}", ticket: "\${{ needs.plan.outputs.ticket }}" }
    secrets: inherit

  remaining:
    needs: [plan, canaries]
    if: \${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' && contains('success skipped', needs.canaries.result) }}
    strategy: { fail-fast: "\${{ needs.plan.outputs.fail-fast == 'true' }}", matrix: { shard: "\${{ fromJSON(needs.plan.outputs.shards) }}" } }
    uses: ./${BENCHMARK_WORKFLOW_FILE}
    with: { only: remaining, shard: "\${{ matrix.shard }}", ticket: "\${{ needs.plan.outputs.ticket }}" }
    secrets: inherit

  gather: # Copies the results of reused jobs into this run.
    needs: [plan, canaries, remaining]
    if: \${{ !cancelled() && needs.plan.result == 'success' && needs.plan.outputs.gather-parts != '[]' }}
    runs-on: ubuntu-latest
    timeout-minutes: 180
    strategy: { fail-fast: false, matrix: { part: "\${{ fromJSON(needs.plan.outputs.gather-parts) }}" } }
    steps:
      - uses: ${action}
        with: { command: gather, part: "\${{ matrix.part }}", ticket: "\${{ needs.plan.outputs.ticket }}" }

  collect: # Unless an earlier run stands for the whole plan, and this one holds no copy of its results.
    needs: [plan, canaries, remaining, gather]
    if: >-
      !cancelled() && needs.plan.outputs.has-results == 'true' &&
      (needs.gather.result == 'success' || needs.gather.result == 'skipped' && !needs.plan.outputs.source-run-id)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/download-artifact@v7
        with: { pattern: bmk_*, path: bmk, github-token: "\${{ github.token }}" }
      - run: mkdir -p bmk && find bmk -name '*.json' -exec cat {} + | jq --slurp flatten > agg_bmk.json
      - uses: actions/upload-artifact@v6
        with: { name: results_bmk, path: agg_bmk.json, overwrite: true }
      - uses: actions/download-artifact@v7
        with: { pattern: eval_*, path: evals, github-token: "\${{ github.token }}" }${hasScript(SCRIPTS.collectEvals) ? renderEvalCollector(projectFolder) : JOIN_EVAL_ROWS}
      - uses: actions/upload-artifact@v6
        with: { name: eval_results_all, path: agg_eval_all.json, overwrite: true }

  comment:
    needs: [plan, collect]
    if: \${{ !cancelled() && needs.plan.outputs.has-results == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions: { contents: read, actions: read, pull-requests: write }
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: "{results_bmk,eval_results_all}"
          path: results
          run-id: \${{ needs.plan.outputs.source-run-id || github.run_id }}
          github-token: \${{ github.token }}
      - name: Fetch the published results
        env: { MODELS: DeepSeek-R1-0528 gpt-oss-120b } # List your models, by the names that the dashboard gives them.
        run: |
          fetch() { # A failure leaves an empty file, which the visualizer reports as unusable-results.
            curl -fsS --compressed --max-time 60 --output "baseline/$1.json" "https://inferencex.semianalysis.com/api/v1/$2" ||
              { : > "baseline/$1.json"; echo "::warning::Could not fetch the published results of $1."; }
          }
          mkdir -p baseline && fetch evals evaluations
          for model in $MODELS; do fetch "$model" "benchmarks?model=$model"; done
      - uses: ${action}
        with: { command: visualizer, results: results, baseline: baseline, ticket: "\${{ needs.plan.outputs.ticket }}" }
      - if: >-
          needs.plan.outputs.source-run-id &&
          (!hashFiles('results/**') || needs.plan.outputs.reuses-evals == 'true' && !hashFiles('results/**/agg_eval_all.json'))
        run: echo "::error::The reused run's results were never collected. Re-run its failed jobs, and then this job." && exit 1

  check: # Make this the required check. It always runs, since GitHub counts a skipped job as passed.
    needs: [plan, canaries, remaining, gather, collect, comment]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: ${action}
        with: { command: check, ticket: "\${{ needs.plan.outputs.ticket }}" }
      - if: >-
          contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled') ||
          needs.plan.outputs.has-results == 'true' && needs.comment.result != 'success'
        run: echo "::error::A job before this one failed or was cancelled." && exit 1
`
}

// The workflow that `init` writes to run one shard's jobs. One job serves every kind, since `command: env` passes on
// whatever fields it has. In this text, `\${` is a plain `${` of the workflow or of bash.

import { join } from 'node:path/posix'
import { SCRIPTS, type Setup } from './setup.js'

/** The default `shared-files` match this name, so a job is not reused after an edit to the way it is run. */
export const BENCHMARK_WORKFLOW_FILE = '.github/workflows/benchmark.yml'
export const PLACEHOLDER_STEP = 'Replace this with your benchmark'

/** It fails, because a step that measures nothing must not turn the check green. */
const PLACEHOLDER = `
      - name: ${PLACEHOLDER_STEP}
        # The job is in variables such as $IMAGE, $MODEL, $TP and $CONC. Leave its results in upload/, as JSON files.
        run: echo "::error::Put your benchmark in ${BENCHMARK_WORKFLOW_FILE}." && exit 1`

/** The line that starts the launcher, after whatever else it expects to find in its environment. */
function renderLauncherCall({ projectFolder, hasScript }: Setup): string {
  const sources = SCRIPTS.launcherSettings.filter(hasScript).map((script) => `source ${script}`)
  // Launchers in a subfolder mount it as the workspace, and they stop if IS_MULTINODE is empty.
  const exports = projectFolder === '.' ? [] : [`export GITHUB_WORKSPACE=$PWD IS_MULTINODE=\${IS_MULTINODE:-false}`]
  return [...exports, ...sources, `GITHUB_STEP_SUMMARY='' bash "runners/launch_\${RUNNER_NAME%%_*}.sh"`].join('; ')
}

/** InferenceX's launchers take every value from the environment. A node named `h200-a_0` belongs to the cluster `h200-a`. */
const renderLaunchStep = (setup: Setup): string => `
      - name: Run the launcher of this node's cluster
        env:
          HF_TOKEN: \${{ secrets.HF_TOKEN }}
          MODAL_TOKEN_ID: \${{ secrets.MODAL_TOKEN_ID }} # Modal scores the SWE-bench evals.
          MODAL_TOKEN_SECRET: \${{ secrets.MODAL_TOKEN_SECRET }}
          AIPERF_EXPERIMENTAL_FAST: \${{ contains(github.event.pull_request.labels.*.name, 'agentx-fast') && 1 || 0 }}
        run: |
          [ -n "$IS_MULTINODE" ] || export HF_HUB_CACHE=/mnt/hf_hub_cache/ RESULT_DIR=/workspace/results
          ${renderLauncherCall(setup)}
          [[ $IS_MULTINODE == true || $EVAL_ONLY == true ]] || for _ in {1..10}; do [ -f "$RESULT_FILENAME.json" ] || sleep 1; done # A shared disk can lag.`

/** In the job's `env` and not the step's, so that a row's `additional-settings` can override them. */
const CONSTANTS = `
    env: { RANDOM_RANGE_RATIO: 0.8, AIPERF_FAILED_REQUEST_THRESHOLD: 0.1, SWEBENCH_USE_MODAL: true, PYTHONDONTWRITEBYTECODE: 1 }`

/** For a repository that has launchers, but not the scripts that check and process what they leave. */
const KEEP_RAW_RESULTS = `
      - run: | # The first cp fails if the job has left no result.
          mkdir -p upload && shopt -s nullglob
          cp "$RESULT_FILENAME"*.json results*.json upload/
          [ ! -f meta_env.json ] || cp meta_env.json upload/`

/** Each branch fails unless the job has left its results. An agentic job writes them even if no request succeeded. */
const PROCESS_RESULTS = `
      - name: Check and process the results
        run: |
          mkdir -p upload
          if [ "$EVAL_ONLY" = true ]; then
            python3 ${SCRIPTS.validateEvals} \${EVAL_CONC:+--expected-concs "$EVAL_CONC"}
            shopt -s nullglob && cp meta_env.json results*.json sample*.jsonl *pred*.json* swebench_report_* *.traj* upload/
          elif [ "$IS_AGENTIC" = 1 ]; then
            [ -n "$IS_MULTINODE" ] || python3 -m utils.agentic.validation.validate_agentic_result results/aiperf_artifacts --failed-request-threshold "$AIPERF_FAILED_REQUEST_THRESHOLD"
            for conc in \${CONC_LIST:-$CONC}; do
              file=$RESULT_FILENAME\${IS_MULTINODE:+_conc$conc}.json && cp "$file" upload/
              python3 -c 'import json, sys; assert json.load(sys.stdin)["num_requests_successful"]' < "$file"
            done
          else
            [ ! -f power-producer-sha.txt ] || export "POWER_PRODUCER_SHA=$(cat power-producer-sha.txt)"
            for file in "$RESULT_FILENAME"*.json; do # A multi-node result has its GPUs in its name.
              [[ $file =~ _gpus_([0-9]+)(_ctx_([0-9]+)_gen_([0-9]+))? || $file == "$RESULT_FILENAME.json" ]] || continue
              RESULT_FILENAME=\${file%.json} PREFILL_GPUS=\${BASH_REMATCH[3]:-\${BASH_REMATCH[1]}} DECODE_GPUS=\${BASH_REMATCH[4]:-0} python3 ${SCRIPTS.processResult}
            done
            cp "agg_$RESULT_FILENAME"*.json upload/
          fi`

/** The `path` of an upload, as a quoted string. Unlike a `run` step, an upload always starts at the repository's top. */
function formatPaths({ projectFolder }: Setup, patterns: string[]): string {
  const paths = patterns.map((pattern) => (pattern.startsWith('!') ? pattern : join(projectFolder, pattern)))
  return JSON.stringify(paths.join('\n'))
}

/** An agentic job's raw results, without the two files that InferenceX leaves out too. */
const AGENTIC_FILES = [
  `\${{ matrix.prefill && 'LOGS/agentic' || 'results' }}`,
  '!**/inputs.json',
  '!**/profile_export_raw.jsonl',
]
const LOG_FILES = ['*server*log*', 'results/*.log', 'results*.json']
const GPU_METRICS_FILES = ['gpu_metrics*']
/** The raw and the processed results, `power_validation_…`, and the readings behind them. */
const POWER_FILES = [`*\${{ env.RESULT_FILENAME }}*.json`, ...GPU_METRICS_FILES, 'LOGS/power', 'LOGS/*/results_*.json']

/** No log's name starts with `bmk_` or `eval_`, so no collector takes it for a result. */
const renderLogsAndCleanup = (setup: Setup): string => `
      - if: always() && env.IS_AGENTIC == '1'
        uses: actions/upload-artifact@v6
        with: { name: "agentic_\${{ env.RESULT_FILENAME }}", path: ${formatPaths(setup, AGENTIC_FILES)}, overwrite: true }
      - if: always() && env.RESULT_FILENAME
        uses: actions/upload-artifact@v6
        with: { name: "\${{ matrix.prefill && 'multinode_' || '' }}server_logs_\${{ env.RESULT_FILENAME }}", path: ${formatPaths(setup, LOG_FILES)}, overwrite: true }
      - if: always() && env.GPU_COUNT
        uses: actions/upload-artifact@v6
        with: { name: "gpu_metrics_\${{ env.RESULT_FILENAME }}", path: ${formatPaths(setup, GPU_METRICS_FILES)}, if-no-files-found: ignore, overwrite: true }
      - if: always() && env.SCENARIO_TYPE == 'fixed-seq-len' && !matrix.eval-only # Says why a power reading was refused.
        uses: actions/upload-artifact@v6
        with: { name: "power_audit_\${{ env.RESULT_FILENAME }}", path: ${formatPaths(setup, POWER_FILES)}, overwrite: true }
      - if: always() # A cancelled job must not leave its server on the GPUs.
        run: |
          if command -v scancel; then scancel --user="$(id -un)" --name="$RUNNER_NAME" || true; fi
          if command -v docker; then docker ps -aq --filter name=bmk-server | xargs -r docker rm -f || true; fi`

function renderBenchmarkSteps(setup: Setup): string {
  if (!setup.hasLaunchers) return PLACEHOLDER
  return renderLaunchStep(setup) + (setup.hasScript(SCRIPTS.processResult) ? PROCESS_RESULTS : KEEP_RAW_RESULTS)
}

export function renderBenchmarkWorkflow(setup: Setup): string {
  const { action, hasLaunchers, projectFolder } = setup
  const defaults = projectFolder === '.' ? '' : `\n    defaults: { run: { working-directory: ${projectFolder} } }`
  return `# Runs the canaries, or the remaining jobs, of one shard of sweep.yml's plan. A shard is as much as fits in one matrix.
name: Benchmark
on:
  workflow_call:
    inputs: { only: { type: string }, shard: { type: number }, ticket: { type: string } }
permissions: { contents: read }

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      matrix: \${{ steps.sweep.outputs.matrix }}
      has-jobs: \${{ steps.sweep.outputs.has-jobs }}
      head-sha: \${{ steps.sweep.outputs.head-sha }}
      fail-fast: \${{ steps.sweep.outputs.fail-fast }}
    steps:
      - id: sweep
        uses: ${action}
        with: { only: "\${{ inputs.only }}", shard: "\${{ inputs.shard }}", ticket: "\${{ inputs.ticket }}" }

  benchmark:
    needs: list
    if: needs.list.outputs.has-jobs == 'true'
    name: \${{ matrix.title }} # It holds the job's id, as $RESULT_FILENAME does. Reuse and the check look for both.
    runs-on: \${{ matrix.runner }}
    timeout-minutes: 780
    strategy:
      fail-fast: \${{ needs.list.outputs.fail-fast == 'true' }}
      matrix: \${{ fromJSON(needs.list.outputs.matrix) }}${hasLaunchers ? CONSTANTS : ''}${defaults}
    steps:
      - uses: actions/checkout@v6
        with: { ref: "\${{ needs.list.outputs.head-sha }}", submodules: true, persist-credentials: false }
      - uses: ${action}
        with: { command: env, job: "\${{ toJSON(matrix) }}" }${renderBenchmarkSteps(setup)}
      - uses: actions/upload-artifact@v6
        with:
          name: \${{ matrix.eval-only && 'eval' || env.IS_AGENTIC == '1' && 'bmk_agentic' || 'bmk' }}_\${{ env.RESULT_FILENAME }}
          path: ${join(projectFolder, 'upload')}
          if-no-files-found: error
          overwrite: true${hasLaunchers ? renderLogsAndCleanup(setup) : ''}
`
}

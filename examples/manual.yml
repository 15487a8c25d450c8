# Sweeps any branch on request. That branch needs no copy of this workflow.
name: Manual sweep

on:
  workflow_dispatch:
    inputs:
      generate:
        description: A full-sweep or test-config command line, such as test-config --config-keys "*-h200-*"
        type: string
        required: true
      ref:
        description: The branch, tag or commit to sweep. Empty means the branch that the workflow runs from.
        type: string
      trim-conc:
        description: Keep only the lowest concurrency of each recipe.
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.sweep.outputs.matrix }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        with:
          generate: ${{ inputs.generate }}
          head-ref: ${{ inputs.ref }}
          trim-conc: ${{ inputs.trim-conc }}

  benchmark:
    needs: plan
    # An empty matrix is an error on GitHub.
    if: needs.plan.outputs.has-jobs == 'true'
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    # GitHub's default, 360, is too short for the largest jobs.
    timeout-minutes: 780
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v6
        with:
          # The branch may move while jobs wait for a runner.
          ref: ${{ needs.plan.outputs.head-sha }}
      - name: Replace this with your benchmark
        # The branch wrote these values, so they reach the shell only through env.
        env:
          KIND: ${{ matrix.kind }}
          JOB: ${{ toJSON(matrix) }}
        run: echo "$KIND $JOB"

  # With no pull request, the links go to the job summary.
  links:
    needs: [plan, benchmark]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer

  # Green only if every planned job has passed.
  check:
    needs: [plan, benchmark]
    if: always()
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: read }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: check
          ticket: ${{ needs.plan.outputs.ticket }}

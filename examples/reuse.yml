# Runs only the jobs that have not passed yet, gathers their results with the reused ones, and compares them with
# the published results.
name: Sweep with reuse

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, labeled]
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: write }
    outputs:
      matrix: ${{ steps.sweep.outputs.matrix }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      reused-count: ${{ steps.sweep.outputs.reused-count }}
      reused-runs: ${{ steps.sweep.outputs.reused-runs }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        with:
          reuse: pull-request, merge, command

  benchmark:
    needs: plan
    if: needs.plan.outputs.has-jobs == 'true'
    # The title starts with the job's id, by which a later run finds it.
    name: ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency:
      group: sweep-${{ github.event.number || github.run_id }}-${{ matrix.name }}
      cancel-in-progress: true
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.plan.outputs.head-sha }}
      - name: Replace this with your benchmark
        # The pull request wrote these values, so they reach the shell only through env.
        env:
          ID: ${{ matrix.id }}
          JOB: ${{ toJSON(matrix) }}
        run: echo "$JOB" | tee "$ID.json"
      # A job counts as passed only while its artifact exists.
      - uses: actions/upload-artifact@v6
        with:
          name: bmk_${{ matrix.id }}
          path: ${{ matrix.id }}.json
          if-no-files-found: error
          overwrite: true

  # One download reads one run, so each reused run gets a job that copies its results into this run.
  reused:
    needs: plan
    if: needs.plan.outputs.reused-count > 0
    runs-on: ubuntu-latest
    permissions: { actions: read }
    strategy:
      matrix:
        run: ${{ fromJSON(needs.plan.outputs.reused-runs) }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          run-id: ${{ matrix.run.run-id }}
          artifact-ids: ${{ matrix.run.artifact-ids }}
          github-token: ${{ github.token }}
          path: reused
      - uses: actions/upload-artifact@v6
        with:
          name: bmk_reused_${{ matrix.run.run-id }}
          path: reused
          overwrite: true

  # It also runs when every job is reused, and when some have failed.
  collect:
    needs: [plan, benchmark, reused]
    if: >-
      !cancelled() && contains('success skipped', needs.reused.result) &&
      (needs.plan.outputs.has-jobs == 'true' || needs.plan.outputs.reused-count > 0)
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: write }
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: bmk_*
          path: results
      # A reuse command looks for an artifact of this name. Aggregate the files first, if your ingest needs that.
      - uses: actions/upload-artifact@v6
        with:
          name: results_bmk
          path: results
          overwrite: true
      - name: Fetch the published results
        continue-on-error: true
        # List your models, by the names that the dashboard gives them.
        run: |
          for model in DeepSeek-R1-0528 gpt-oss-120b; do
            curl --fail --silent --show-error --compressed --create-dirs --output "baseline/$model.json" \
              "https://inferencex.semianalysis.com/api/v1/benchmarks?model=$model"
          done
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer
          ticket: ${{ needs.plan.outputs.ticket }}
          results: results
          baseline: baseline

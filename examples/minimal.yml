# Benchmarks what a pull request changes.
name: Sweep

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, labeled, unlabeled, edited]

permissions:
  contents: read
  pull-requests: write

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.sweep.outputs.matrix }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1

  benchmark:
    needs: plan
    # An empty matrix is an error on GitHub.
    if: needs.plan.outputs.has-jobs == 'true'
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    # GitHub's default, 360, is too short for the largest jobs.
    timeout-minutes: 780
    permissions:
      contents: read
    # On the job: a group on the workflow would let any label or a title edit cancel the sweep.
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
          KIND: ${{ matrix.kind }}
          JOB: ${{ toJSON(matrix) }}
        run: echo "$KIND $JOB"

  links:
    needs: [plan, benchmark]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer

  # Make this the required check. It always runs, since GitHub counts a skipped job as passed.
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

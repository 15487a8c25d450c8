# Runs the jobs of your own generator. The action adds the gate, the review and the comments.
name: Sweep with your generator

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
      # This runs the pull request's code. Never move it to pull_request_target.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Replace this with your generator
        # On pull_request, HEAD is GitHub's test merge, and its first parent is the base.
        run: |
          if git diff --quiet HEAD^1 HEAD -- '*perf-changelog.yaml'; then
            echo '[]'
          else
            python3 utils/process_changelog.py --changelog-file perf-changelog.yaml --base-ref HEAD^1 --head-ref HEAD
          fi > "$RUNNER_TEMP/jobs.json"
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        with:
          jobs-from: ${{ runner.temp }}/jobs.json
          # As your generator selects, so that generator-differs shows only real differences.
          select: changelog
      # The check must see the same jobs.
      - uses: actions/upload-artifact@v6
        with: { name: planned-jobs, path: "${{ runner.temp }}/jobs.json", overwrite: true }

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
      - uses: actions/download-artifact@v7
        with: { name: planned-jobs }
      - uses: OWNER/sweep-matrix@v1
        with:
          command: check
          ticket: ${{ needs.plan.outputs.ticket }}
          jobs-from: jobs.json

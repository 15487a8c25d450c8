# Comments on pull requests from forks, and runs one when someone with write access adds a sweep label.
# Keep it beside your pull_request workflow: the action ignores this event for the repository's own branches.
# In a public repository it starts only if an Actions policy allows pull_request_target. That event runs with your
# token and secrets on a stranger's pull request, so allow it for this workflow alone, and read SECURITY.md first.
name: Fork sweep

on:
  pull_request_target:
    types: [opened, reopened, synchronize, ready_for_review, labeled, unlabeled, edited]

permissions:
  contents: read

jobs:
  # This job can write, so it checks nothing out. The action reads the fork's files as data.
  plan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    outputs:
      matrix: ${{ steps.sweep.outputs.matrix }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1

  # This job runs the fork's code on your runners. Give it no secret that the fork's author must not have.
  benchmark:
    needs: plan
    # An empty matrix is an error on GitHub.
    if: needs.plan.outputs.has-jobs == 'true'
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    # GitHub's default, 360, is too short for the largest jobs.
    timeout-minutes: 780
    concurrency:
      group: sweep-${{ github.event.number || github.run_id }}-${{ matrix.name }}
      cancel-in-progress: true
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The approved commit, merged. A branch name would take in whatever is pushed after the approval.
          ref: ${{ needs.plan.outputs.head-sha }}
          persist-credentials: false
          # Without this, the checkout of a fork is refused. With it, the fork's scripts run on your nodes.
          allow-unsafe-pr-checkout: true
      - name: Replace this with your benchmark
        # The fork wrote these values, so they reach the shell only through env.
        env:
          KIND: ${{ matrix.kind }}
          JOB: ${{ toJSON(matrix) }}
        run: echo "$KIND $JOB"

  links:
    needs: [plan, benchmark]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer

  # It always runs for a fork. It has a name of its own, since it is skipped, and so passes, for any other pull request.
  fork-check:
    needs: [plan, benchmark]
    if: always() && github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: read }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: check
          ticket: ${{ needs.plan.outputs.ticket }}

# Sweeps a pull request when a maintainer comments /sweep on it. For a fork, add the full id of its head: /sweep 1a2b…
name: Sweep on request

on:
  issue_comment:
    types: [created]

permissions:
  contents: read

jobs:
  plan:
    # This only keeps strangers from starting runs. The action gives no jobs unless the commenter has write access.
    if: >-
      github.event.issue.pull_request && startsWith(github.event.comment.body, '/sweep') &&
      contains(fromJSON('["OWNER", "MEMBER", "COLLABORATOR"]'), github.event.comment.author_association)
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write }
    outputs:
      matrix: ${{ steps.sweep.outputs.matrix }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: comment
        env:
          BODY: ${{ github.event.comment.body }}
        run: echo "sha=$(grep -oE '\b[0-9a-f]{40}\b' <<< "$BODY" | head -n 1)" >> "$GITHUB_OUTPUT"
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        with:
          pull-request: ${{ github.event.issue.number }}
          head-ref: ${{ steps.comment.outputs.sha }}

  # A fork's scripts run here too, so give this job no secrets. SECURITY.md says more.
  benchmark:
    needs: plan
    if: needs.plan.outputs.has-jobs == 'true'
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.plan.outputs.head-sha }}
          persist-credentials: false
      - name: Replace this with your benchmark
        # The pull request wrote these values, so they reach the shell only through env.
        env:
          JOB: ${{ toJSON(matrix) }}
        run: echo "$JOB"

  links:
    needs: [plan, benchmark]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer

  # Green only if every planned job has passed. It is not among the pull request's checks, so it cannot be required.
  check:
    needs: [plan, benchmark]
    if: always() && needs.plan.result != 'skipped'
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: read }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: check
          ticket: ${{ needs.plan.outputs.ticket }}

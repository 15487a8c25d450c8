# Sweeps a pull request that has a sweep label, canary first, and sweeps again after the merge.
name: Full sweep

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, labeled, unlabeled, edited]
  push:
    branches: [main]

permissions:
  contents: read

# A push to the pull request, a new base branch, or one of these labels replaces its running sweep. Any other label or
# edit, and each merge, gets a group of its own and cancels nothing. Add the labels of your settings and of ci-priority.yaml.
concurrency:
  group: >-
    sweep-${{ (github.event.action != 'edited' || github.event.changes.base) &&
    (!github.event.label || contains(fromJSON('["sweep-enabled", "full-sweep-enabled",
    "full-sweep-fail-fast", "non-canary-full-sweep-enabled", "full-sweep-fail-fast-no-canary", "all-evals",
    "evals-only", "agentx-fast"]'), github.event.label.name)) && github.event.number || github.run_id }}
  cancel-in-progress: true

# InferenceX's helper scripts look up the names check-changelog, "single-node …" and "eval …".
jobs:
  check-changelog:
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: write }
    outputs:
      canary: ${{ steps.sweep.outputs.canary-config }}
      rest: ${{ steps.sweep.outputs.remaining-search-space-config }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        # With reuse, each job has an id and a title that holds it. The check finds jobs and their results by that id.
        with: { require-label: true, reuse: command }
      - name: Refuse a length or kind that no job below reads
        if: steps.sweep.outputs.has-jobs == 'true'
        env:
          PLAN_FILE: ${{ steps.sweep.outputs.plan-file }}
        shell: node {0}
        run: |
          const { jobs } = JSON.parse(require('fs').readFileSync(process.env.PLAN_FILE))
          const lost = jobs.find((job) => job.isl && !['1024/1024', '8192/1024'].includes(`${job.isl}/${job.osl}`))
          if (lost) throw new Error(`This workflow has no job for the length of ${lost.name}. Add one.`)
          const other = jobs.find((job) => job.kind === 'other')
          if (other) throw new Error(`This workflow has no job for the kind of ${other.name}. Add one.`)

  # An empty matrix is an error on GitHub, so each job asks whether its list has a first item.
  canary:
    needs: check-changelog
    if: fromJSON(needs.check-changelog.outputs.canary)[0]
    name: single-node canary ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy:
      matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.canary) }}" }
    steps: &benchmark
      - uses: actions/checkout@v6
        with: { ref: "${{ needs.check-changelog.outputs.head-sha }}" }
      - name: Replace this with your benchmark
        # The pull request wrote these values, so they reach the shell only through env.
        env: { JOB: "${{ toJSON(matrix) }}" }
        run: echo "$JOB" | tee result.json
      - uses: actions/upload-artifact@v6
        with: { name: "${{ matrix.eval-only && 'eval' || 'bmk' }}_${{ matrix.id }}", path: result.json, overwrite: true }

  # The rest runs when the canary passed or there is none.
  single-node-1k1k:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).single_node['1k1k'][0] }}
    name: single-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy:
      fail-fast: &fail-fast ${{ needs.check-changelog.outputs.fail-fast == 'true' }}
      matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).single_node['1k1k'] }}" }
    steps: *benchmark

  single-node-8k1k:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).single_node['8k1k'][0] }}
    name: single-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).single_node['8k1k'] }}" } }
    steps: *benchmark

  single-node-agentic:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).single_node.agentic[0] }}
    name: single-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).single_node.agentic }}" } }
    steps: *benchmark

  single-node-video:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).single_node.video[0] }}
    name: single-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).single_node.video }}" } }
    steps: *benchmark

  multi-node-1k1k:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).multi_node['1k1k'][0] }}
    name: multi-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).multi_node['1k1k'] }}" } }
    steps: *benchmark

  multi-node-8k1k:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).multi_node['8k1k'][0] }}
    name: multi-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).multi_node['8k1k'] }}" } }
    steps: *benchmark

  multi-node-agentic:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).multi_node.agentic[0] }}
    name: multi-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).multi_node.agentic }}" } }
    steps: *benchmark

  evals:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).evals[0] }}
    name: eval ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).evals }}" } }
    steps: *benchmark

  agentic-evals:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).agentic_evals[0] }}
    name: eval ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).agentic_evals }}" } }
    steps: *benchmark

  multi-node-evals:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).multinode_evals[0] }}
    name: eval multi-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).multinode_evals }}" } }
    steps: *benchmark

  multi-node-agentic-evals:
    needs: [check-changelog, canary]
    if: ${{ !cancelled() && !failure() && needs.canary.result != 'cancelled' && fromJSON(needs.check-changelog.outputs.rest).multinode_agentic_evals[0] }}
    name: eval multi-node ${{ matrix.title }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    strategy: { fail-fast: *fail-fast, matrix: { include: "${{ fromJSON(needs.check-changelog.outputs.rest).multinode_agentic_evals }}" } }
    steps: *benchmark

  links:
    needs: &all-jobs
      [check-changelog, canary, single-node-1k1k, single-node-8k1k, single-node-agentic, single-node-video,
       multi-node-1k1k, multi-node-8k1k, multi-node-agentic, evals, agentic-evals, multi-node-evals, multi-node-agentic-evals]
    if: ${{ !cancelled() && needs.check-changelog.result == 'success' && needs.check-changelog.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with: { command: visualizer }

  # Make this the required check. It always runs, since GitHub counts a skipped job as passed.
  check:
    needs: *all-jobs
    if: always()
    runs-on: ubuntu-latest
    permissions: { contents: read, actions: read, pull-requests: read }
    steps:
      - uses: OWNER/sweep-matrix@v1
        with: { command: check, ticket: "${{ needs.check-changelog.outputs.ticket }}" }

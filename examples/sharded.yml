# Runs a plan that is too big for one matrix, with a canary label its canaries first. It needs shard.yml beside it.
name: Sharded sweep

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review, labeled]

permissions:
  contents: read

jobs:
  plan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    # No job list is passed on: the whole plan may be past GitHub's limit on outputs.
    outputs:
      shards: ${{ steps.sweep.outputs.shards }}
      has-jobs: ${{ steps.sweep.outputs.has-jobs }}
      has-canaries: ${{ contains(steps.sweep.outputs.canary-by-kind, 'config-key') }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      ticket: ${{ steps.sweep.outputs.ticket }}
    steps:
      - id: sweep
        uses: OWNER/sweep-matrix@v1

  # A key may lie in two shards, so all canaries pass before any other job starts.
  canaries:
    needs: plan
    if: needs.plan.outputs.has-canaries == 'true'
    name: canaries ${{ matrix.shard }}
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    uses: ./.github/workflows/shard.yml
    with:
      shard: ${{ matrix.shard }}
      jobs: canary-by-kind
      ticket: ${{ needs.plan.outputs.ticket }}

  shard:
    needs: [plan, canaries]
    # An empty matrix is an error on GitHub.
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' && contains('success skipped', needs.canaries.result) }}
    name: shard ${{ matrix.shard }}
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    uses: ./.github/workflows/shard.yml
    with:
      shard: ${{ matrix.shard }}
      jobs: remaining-by-kind
      ticket: ${{ needs.plan.outputs.ticket }}

  links:
    needs: [plan, canaries, shard]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      actions: read
      pull-requests: write
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer
          ticket: ${{ needs.plan.outputs.ticket }}

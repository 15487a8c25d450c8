# Runs a plan that is too big for one matrix. It needs shard.yml beside it.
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
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      base-sha: ${{ steps.sweep.outputs.base-sha }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
    steps:
      # Give any input that you add here to the step in shard.yml too.
      - id: sweep
        uses: OWNER/sweep-matrix@v1

  shard:
    needs: plan
    # An empty matrix is an error on GitHub.
    if: needs.plan.outputs.has-jobs == 'true'
    name: shard ${{ matrix.shard }}
    strategy:
      fail-fast: ${{ needs.plan.outputs.fail-fast == 'true' }}
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    uses: ./.github/workflows/shard.yml
    with:
      shard: ${{ matrix.shard }}
      base-sha: ${{ needs.plan.outputs.base-sha }}
      head-sha: ${{ needs.plan.outputs.head-sha }}

  links:
    needs: [plan, shard]
    if: ${{ !cancelled() && needs.plan.outputs.has-jobs == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/sweep-matrix@v1
        with:
          command: visualizer

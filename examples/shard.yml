# Runs one shard of sharded.yml's plan, with a job for each kind.
name: Shard

on:
  workflow_call:
    inputs:
      shard:
        type: number
        required: true
      jobs:
        description: The output to run, such as canary-by-kind.
        type: string
        default: jobs-by-kind
      ticket:
        type: string
        required: true

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      jobs: ${{ steps.sweep.outputs[inputs.jobs] }}
      fail-fast: ${{ steps.sweep.outputs.fail-fast }}
      head-sha: ${{ steps.sweep.outputs.head-sha }}
    steps:
      # The ticket gives the same plan, even if a branch or a label has changed since.
      - id: sweep
        uses: OWNER/sweep-matrix@v1
        with:
          shard: ${{ inputs.shard }}
          ticket: ${{ inputs.ticket }}

  # An empty matrix is an error on GitHub, so each job asks whether its list has a first item.
  single-node:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).single-node[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: &same-job
      group: sweep-${{ github.event.number || github.run_id }}-${{ matrix.name }}
      cancel-in-progress: true
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).single-node }}
    steps: &benchmark
      - uses: actions/checkout@v6
        with:
          ref: ${{ needs.list.outputs.head-sha }}
      - name: Replace this with your benchmark
        # The pull request wrote these values, so they reach the shell only through env.
        env:
          JOB: ${{ toJSON(matrix) }}
        run: echo "$JOB"

  multi-node:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).multi-node[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).multi-node }}
    steps: *benchmark

  agentic:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).agentic[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).agentic }}
    steps: *benchmark

  multi-node-agentic:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).multi-node-agentic[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).multi-node-agentic }}
    steps: *benchmark

  single-node-eval:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).single-node-eval[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).single-node-eval }}
    steps: *benchmark

  multi-node-eval:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).multi-node-eval[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).multi-node-eval }}
    steps: *benchmark

  agentic-eval:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).agentic-eval[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).agentic-eval }}
    steps: *benchmark

  multi-node-agentic-eval:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).multi-node-agentic-eval[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).multi-node-agentic-eval }}
    steps: *benchmark

  video:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).video[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).video }}
    steps: *benchmark

  # Only jobs-from gives these.
  other:
    needs: list
    if: fromJSON(needs.list.outputs.jobs).other[0]
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 780
    concurrency: *same-job
    strategy:
      fail-fast: ${{ needs.list.outputs.fail-fast == 'true' }}
      matrix:
        include: ${{ fromJSON(needs.list.outputs.jobs).other }}
    steps: *benchmark

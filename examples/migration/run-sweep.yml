# The jobs of InferenceX's run-sweep.yml that change when sweep-matrix plans them. See docs/migration.md.

# Step 2: these replace the jobs of the same names. The merge helper waits for the first, and the rest read the second.
check-changelog:
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read, pull-requests: write }
  outputs:
    ticket: ${{ steps.sweep.outputs.ticket }}
    has-jobs: ${{ steps.sweep.outputs.has-jobs }}
    reused-count: ${{ steps.sweep.outputs.reused-count }}
  steps:
    - id: sweep
      uses: OWNER/sweep-matrix@v1
      with:
        require-label: true # By default, a pull request needs no label.
        select: changelog # By default, a key with new points runs even without an entry.
        reuse: pull-request, merge, command

setup:
  needs: check-changelog
  if: needs.check-changelog.outputs.has-jobs == 'true' || needs.check-changelog.outputs.reused-count > 0
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read, pull-requests: read }
  outputs:
    ticket: ${{ steps.sweep.outputs.ticket }}
    canary-config: ${{ steps.sweep.outputs.canary-config }}
    search-space-config: ${{ steps.sweep.outputs.remaining-search-space-config }}
    fail-fast: ${{ steps.sweep.outputs.fail-fast }}
    gather-parts: ${{ steps.sweep.outputs.gather-parts }}
    reuse-enabled: ${{ steps.sweep.outputs.source-run-id != '' }}
    reuse-source-run-id: ${{ steps.sweep.outputs.source-run-id }}
    reused-agentic: >-
      ${{ contains(fromJSON(steps.sweep.outputs.reused-runs)[0].kinds, 'agentic') ||
      contains(fromJSON(steps.sweep.outputs.reused-runs)[0].kinds, 'multi-node-agentic') }}
  steps:
    # Keep your checkout, and your steps classify and priority-criteria, here.
    - id: sweep
      uses: OWNER/sweep-matrix@v1
      with:
        require-label: true
        select: changelog
        reuse: pull-request, merge, command
        comments: none
        priority-criteria: ${{ steps.priority-criteria.outputs.criteria }}

# Step 3: each job keeps its `name`, `uses` and `secrets`. Each matrix has a default for act, which reads it
# even if `setup` was skipped.
canary-sweep:
  needs: setup
  if: needs.setup.outputs.canary-config != '[]'
  strategy:
    matrix:
      config: ${{ fromJSON(needs.setup.result == 'success' && needs.setup.outputs.canary-config || '[]') }}
  with:
    job: ${{ toJSON(matrix.config) }}

sweep-single-node-8k1k:
  needs: [setup, canary-sweep]
  if: >-
    !cancelled() && needs.setup.result == 'success' && contains('success skipped', needs.canary-sweep.result) &&
    fromJSON(needs.setup.outputs.search-space-config).single_node['8k1k'][0]
  strategy:
    fail-fast: ${{ needs.setup.outputs.fail-fast == 'true' }}
    matrix:
      config: ${{ fromJSON(needs.setup.result == 'success' && needs.setup.outputs.search-space-config || '{}').single_node['8k1k'] }}
  with:
    job: ${{ toJSON(matrix.config) }}

# Step 4: `gather` and `check` are new. The four jobs between them get only a new `needs` and `if`.
gather:
  needs: [setup, canary-sweep, sweep-single-node-1k1k, sweep-single-node-8k1k, sweep-multi-node-1k1k,
    sweep-multi-node-8k1k, sweep-agentic, sweep-multi-node-agentic, sweep-evals, sweep-agentic-evals,
    sweep-multi-node-evals, sweep-multi-node-agentic-evals]
  if: ${{ !cancelled() && needs.setup.result == 'success' && needs.setup.outputs.gather-parts != '[]' }}
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read }
  strategy:
    matrix:
      part: ${{ fromJSON(needs.setup.result == 'success' && needs.setup.outputs.gather-parts || '[]') }}
  steps:
    - uses: OWNER/sweep-matrix@v1
      with: { command: gather, part: "${{ matrix.part }}", ticket: "${{ needs.setup.outputs.ticket }}" }

collect-results:
  needs: [gather, canary-sweep, sweep-single-node-1k1k, sweep-single-node-8k1k, sweep-multi-node-1k1k,
    sweep-multi-node-8k1k, sweep-agentic, sweep-multi-node-agentic]
  if: &unless-all-skipped >-
    always() && (contains(needs.*.result, 'success') || contains(needs.*.result, 'failure') ||
    contains(needs.*.result, 'cancelled'))

collect-evals:
  needs: [gather, sweep-evals, sweep-agentic-evals, sweep-multi-node-evals, sweep-multi-node-agentic-evals]
  if: *unless-all-skipped

# Reuse empties the agentic lists, so the two ingest jobs also go by the reused run's kinds.
trigger-ingest:
  needs: [setup, collect-results, collect-evals, calc-success-rate, upload-changelog-metadata]
  if: >-
    always() && github.event_name == 'push' && needs.upload-changelog-metadata.result == 'success' &&
    needs.setup.outputs.reused-agentic != 'true' &&
    !fromJSON(needs.setup.outputs.search-space-config).single_node.agentic[0] &&
    !fromJSON(needs.setup.outputs.search-space-config).multi_node.agentic[0] &&
    (needs.setup.outputs.reuse-enabled == 'true' ||
    needs.collect-results.result != 'skipped' || needs.collect-evals.result != 'skipped')

trigger-agentic-ingest:
  needs: [setup, sweep-agentic, sweep-multi-node-agentic, upload-changelog-metadata]
  if: >-
    always() && github.event_name == 'push' && needs.upload-changelog-metadata.result == 'success' &&
    (needs.setup.outputs.reused-agentic == 'true' ||
    contains(fromJSON('["success success", "success skipped", "skipped success"]'),
    format('{0} {1}', needs.sweep-agentic.result, needs.sweep-multi-node-agentic.result)))

check:
  needs: [check-changelog, setup, gather, collect-results, collect-evals]
  if: always() # GitHub counts a skipped job as passed.
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read, pull-requests: write }
  steps:
    - if: needs.setup.result == 'success'
      uses: actions/download-artifact@v7
      with:
        pattern: "{results_bmk,eval_results_all}"
        path: results
        run-id: ${{ needs.setup.outputs.reuse-source-run-id || github.run_id }}
        github-token: ${{ github.token }}
    - if: needs.setup.result == 'success' && contains('success skipped', needs.gather.result)
      uses: OWNER/sweep-matrix@v1
      with: { command: visualizer, results: results, ticket: "${{ needs.setup.outputs.ticket }}" }
    - if: always()
      uses: OWNER/sweep-matrix@v1
      with:
        command: check
        ticket: ${{ needs.setup.result == 'success' && needs.setup.outputs.ticket || needs.check-changelog.outputs.ticket }}
    - if: contains(needs.*.result, 'failure') || contains(needs.*.result, 'cancelled')
      run: echo "::error::A job before this one failed or was cancelled." && exit 1

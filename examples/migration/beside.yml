# Jobs to add to your own run-sweep.yml, and what changes in its job `setup`. See docs/migration.md.

# Step 1
review:
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read, pull-requests: write }
  outputs:
    ticket: ${{ steps.sweep.outputs.ticket }}
    has-jobs: ${{ steps.sweep.outputs.has-jobs }}
  steps:
    - uses: actions/checkout@v7
      with: { fetch-depth: 0, persist-credentials: false }
    - name: Run your generator # With the same command and flags as in setup.
      working-directory: inferencex-e2e
      env:
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        ALL_EVALS: ${{ contains(github.event.pull_request.labels.*.name, 'all-evals') && '--all-evals' || '' }}
        EVALS_ONLY: ${{ contains(github.event.pull_request.labels.*.name, 'evals-only') && '--evals-only' || '' }}
      run: |
        pip install pydantic pyyaml
        python3 -m infx.matrix.plan --changelog-file "$PWD/perf-changelog.yaml" --base-ref "origin/$GITHUB_BASE_REF" \
          --head-ref "$HEAD_SHA" ${ALL_EVALS:+"$ALL_EVALS"} ${EVALS_ONLY:+"$EVALS_ONLY"} > "$RUNNER_TEMP/jobs.json"
    - uses: actions/upload-artifact@v6
      with: { name: planned-jobs, path: "${{ runner.temp }}/jobs.json", overwrite: true }
    - id: sweep
      uses: OWNER/sweep-matrix@v1
      with:
        jobs-from: ${{ runner.temp }}/jobs.json
        select: changelog
        require-label: true
        sweep-drafts: true
        reuse: command # So that check accepts a run that /use names.

# Step 2: only the output and the new last step.
setup:
  outputs:
    search-space-config: >-
      ${{ steps.ids.outputs.has-jobs == 'true' && steps.ids.outputs.search-space-config ||
      steps.setup.outputs.search-space-config }}
  steps:
    - id: ids
      uses: OWNER/sweep-matrix@v1
      continue-on-error: true # Your jobs then run without ids, and check fails.
      with:
        jobs-from: ${{ runner.temp }}/jobs.json
        select: changelog
        sweep-drafts: true
        comments: none
        reuse: merge # On a pull request, this adds the ids and leaves out no job.

# Step 3
check:
  needs: [review, collect-results, collect-evals] # And any benchmark job that these do not wait for.
  if: always() # GitHub counts a skipped job as passed.
  runs-on: ubuntu-latest
  permissions: { contents: read, actions: read, pull-requests: write }
  steps:
    - uses: actions/download-artifact@v7
      with: { name: planned-jobs }
    - uses: actions/download-artifact@v7
      with: { pattern: "{bmk_*,eval_results_all}", path: results }
    - if: needs.review.outputs.has-jobs == 'true'
      uses: OWNER/sweep-matrix@v1
      with: { command: visualizer, results: results, jobs-from: jobs.json, ticket: "${{ needs.review.outputs.ticket }}" }
    - if: always()
      uses: OWNER/sweep-matrix@v1
      with: { command: check, jobs-from: jobs.json, ticket: "${{ needs.review.outputs.ticket }}" }

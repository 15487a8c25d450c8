# The new `get-jobs` of InferenceX's e2e-tests.yml, and the form of its benchmark jobs. See docs/migration.md.

get-jobs:
  runs-on: ubuntu-latest
  outputs:
    jobs: ${{ steps.sweep.outputs.jobs-by-kind }}
    head-sha: ${{ steps.sweep.outputs.head-sha }}
  steps:
    - id: sweep
      uses: OWNER/sweep-matrix@v1
      with:
        generate: ${{ inputs.generate-cli-command }}
        base-ref: ${{ inputs.changelog-base-ref }}
        head-ref: ${{ inputs.ref }}
        select: changelog
        trim-conc: ${{ inputs.trim-conc }}
        all-evals: ${{ inputs.all-evals }}
        evals-only: ${{ inputs.evals-only }}

test-sweep-evals:
  needs: get-jobs
  if: fromJSON(needs.get-jobs.outputs.jobs).single-node-eval[0]
  strategy:
    matrix:
      config: ${{ fromJSON(needs.get-jobs.outputs.jobs).single-node-eval }}
  with:
    job: ${{ toJSON(matrix.config) }}
    ref: ${{ needs.get-jobs.outputs.head-sha }}

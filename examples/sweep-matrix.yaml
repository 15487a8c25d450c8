# Settings, not a workflow: copy this to .github/sweep-matrix.yaml. The file and each of its fields are optional.

# Fields of your own, carried into the jobs as written.
extra-fields:
  config: [warmup-steps]

rules:
  # Every change that adds points must say so in the changelog.
  no-entry: error
  # An edit that touches many keys must not start them all unasked.
  unasked-sweep: error
  # Some runners are registered outside runners.yaml.
  unknown-runner: off

# A stray wildcard should not book the cluster for a week.
max-jobs: 1000

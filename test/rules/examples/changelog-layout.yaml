explanation: >-
  Your editor has trimmed a space in an old entry, or your entry is in the middle of the file. The plan is still right,
  but InferenceX's merge helper compares bytes, and refuses the pull request after its sweep has run.
base:
  utils/validate_perf_changelog.py: "# The merge helper's check."
  perf-changelog.yaml: { replace: pull/1, with: "pull/1 " }
change:
  perf-changelog.yaml: { replace: "pull/1 ", with: pull/1 }

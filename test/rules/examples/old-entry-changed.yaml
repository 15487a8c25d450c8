change:
  perf-changelog.yaml: { replace: Add Wren on MI355X, with: Add Wren }

change:
  .github/sweep-matrix.yaml: "changelog-file: history.yaml"

base:
  .github/sweep-matrix.yaml: "max-jobs: 2"
entry: heron-fp8-h200-vllm

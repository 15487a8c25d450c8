change:
  configs/ci-priority.yaml: |
    version: 1
    base-score: 1.0
    adjustment: { multi-node: 1.25 }

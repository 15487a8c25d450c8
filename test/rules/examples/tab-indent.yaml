change:
  configs/amd-master.yaml: { replace: "  model:", with: "\tmodel:" }

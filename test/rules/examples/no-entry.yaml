change:
  configs/amd-master.yaml: { replace: "[16, 64]", with: "[16, 64, 128]" }

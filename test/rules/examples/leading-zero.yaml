change:
  configs/amd-master.yaml: { replace: "[16, 64]", with: "[16, 64, 1,024]" }
entry: wren-fp4-mi355x-sglang

change:
  configs/amd-master.yaml: { replace: "isl: 8192", with: "isl: 4096" }
entry: wren-fp4-mi355x-sglang

change:
  configs/amd-master.yaml: { replace: "v3.0", with: "v3.0-cu130" }
entry: wren-fp4-mi355x-sglang

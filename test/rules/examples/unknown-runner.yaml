change:
  configs/amd-master.yaml: { replace: "runner: mi355x", with: "runner: mi355x-b" }
entry: wren-fp4-mi355x-sglang

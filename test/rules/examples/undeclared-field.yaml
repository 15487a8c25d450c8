base:
  configs/amd-master.yaml: { replace: "tp: 1,", with: "tp: 1, warmup-steps: 5," }
entry: wren-fp4-mi355x-sglang

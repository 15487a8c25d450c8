change:
  configs/amd-master.yaml: { replace: "precision: fp4", with: "precision: fp8" }
  benchmarks/single_node/fixed_seq_len/wren_fp8_mi355x.sh: 'vllm serve "$MODEL"'
entry: wren-fp4-mi355x-sglang

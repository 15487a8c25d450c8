change:
  benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh:
    { replace: "export LOG_LEVEL=info", with: "git -C /opt/vllm apply faster.diff" }
entry: wren-fp4-mi355x-sglang

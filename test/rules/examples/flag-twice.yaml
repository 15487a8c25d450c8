change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.90 --max-num-seqs 256" }
entry: heron-fp8-h200-vllm

change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.95" }

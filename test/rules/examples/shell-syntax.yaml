change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { append: "fi\n" }
entry: heron-fp8-h200-vllm

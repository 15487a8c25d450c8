change:
  benchmarks/single_node/fixed_seq_len/wren_fp4_mi355x.sh: null
entry: wren-fp4-mi355x-sglang

explanation: The script already passes this flag. The server gets both values, and only one counts.
change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.90 --max-num-seqs 256" }
entry: heron-fp8-h200-vllm

explanation: The server starts without the flags that follow. A space or a comment after a backslash has the same effect.
change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: '"$CONC" \', with: '"$CONC"' }
entry: heron-fp8-h200-vllm

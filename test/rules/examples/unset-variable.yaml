base:
  .github/workflows/benchmark.yml: "env: { MODEL: heron, TP: 8, CONC: 4 }"
  runners/launch_h200-east.sh: export PORT=8000
change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: '"$MEMORY_FRACTION"' }
entry: heron-fp8-h200-vllm

change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh:
    { replace: "export LOG_LEVEL=info", with: 'source "$(dirname "$0")/../benchmark_lib.sh"' }
entry: heron-fp8-h200-vllm

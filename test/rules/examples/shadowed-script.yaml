explanation: The launcher takes the script with the most specific name, so this edit never runs.
base:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200_vllm.sh: 'vllm serve "$MODEL"'
change:
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.95" }
entry: heron-fp8-h200-vllm

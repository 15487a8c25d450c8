change:
  configs/nvidia-master.yaml: { replace: "tp: 4, conc-start", with: "tp: 4, spec-decoding: mtp, conc-start" }
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200_mtp.sh: |
    vllm serve "$MODEL" --speculative-config "$SPECULATION"
    run_benchmark_serving --model "$MODEL"
entry: heron-fp8-h200-vllm

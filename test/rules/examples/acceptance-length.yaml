explanation: >-
  For a fair comparison, a speculating agentic benchmark is told how many drafted tokens to accept. The values allowed
  for each model are in `golden_al_distribution/`. Setting one for the evals is reported too, since they would then
  check made-up answers.
base:
  golden_al_distribution/heron_mtp.yaml: "heron: { thinking: { 2: 2.4, 3: 2.9 } }"
  configs/nvidia-master.yaml: { replace: "tp: 8, kv-offloading", with: "tp: 8, spec-decoding: mtp, kv-offloading" }
  benchmarks/single_node/agentic/heron_fp8_h200_mtp.sh: |
    export SGLANG_SIMULATE_ACC_LEN=2.9
    vllm serve "$MODEL" --speculative-config "$SPECULATION"
change:
  benchmarks/single_node/agentic/heron_fp8_h200_mtp.sh: { replace: "2.9", with: "3.5" }
entry: heron-fp8-h200-vllm-agentic

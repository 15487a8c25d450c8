entry: [heron-fp8-h200-vllm, wren-fp4-mi355x-sglang]
action:
  inputs: { reuse: pull-request }
  earlier-run: { id: 900, job-name: title, then-loses-results: true }
  then-push:
    benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.95" }
  then-command: gather

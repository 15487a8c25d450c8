entry: heron-fp8-h200-vllm
action:
  inputs: { reuse: command }
  earlier-run: { id: 900, job-name: title }
  then-push:
    benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.95" }
  comment: /reuse-sweep-run 900

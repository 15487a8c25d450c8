sample: recipe-files
change:
  inferencex-e2e/benchmarks/multi_node/srt-slurm-recipes/heron/dynamo/agg.yaml: { replace: "schema: 2\n", with: "" }
  inferencex-e2e/configs/nvidia-master.yaml: { replace: "worker: { tp: 8", with: "worker: { tp: 4" }
entry: heron-fp8-gb200-dynamo-vllm-agentic

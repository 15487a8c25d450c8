sample: recipe-files
change:
  inferencex-e2e/benchmarks/multi_node/srt-slurm-recipes/heron/dynamo/agg.yaml:
    { replace: "nodes: 2", with: "nodes: 2, args: { served-model-name: heron }" }
entry: heron-fp8-gb200-dynamo-vllm-agentic

change:
  benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml: { append: "  name: 1p2d-faster\n" }
entry: heron-fp8-gb200-dynamo

change:
  benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml: { append: "  benchmark: { isl: 1024, osl: 1024 }\n" }
entry: heron-fp8-gb200-dynamo

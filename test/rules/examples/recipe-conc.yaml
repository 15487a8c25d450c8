change:
  benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml: { append: "  benchmark: { concurrencies: 8x32 }\n" }
entry: heron-fp8-gb200-dynamo

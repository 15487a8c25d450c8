change:
  benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml: { append: "  model: { container: 'example/dynamo:v2.1' }\n" }
entry: heron-fp8-gb200-dynamo

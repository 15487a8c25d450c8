explanation: >-
  The cluster runs what the recipe file says, and the result is labelled with what the row says. This run, with three
  decode workers, would be published as one with two. `recipe-conc`, `recipe-image` and `recipe-lengths` are alike.
change:
  benchmarks/multi_node/srt-slurm-recipes/heron/1p2d.yaml:
    { append: "  resources: { prefill_workers: 1, decode_workers: 3 }\n" }
entry: heron-fp8-gb200-dynamo

entry: wren-fp4-mi355x-sglang
action:
  event: workflow_dispatch
  inputs: { base-ref: main, head-ref: topic, shard: 2 }

# The pull request has no sweep label, so this call plans nothing.
entry: wren-fp4-mi355x-sglang
action:
  inputs: { require-label: true, shard: 2 }

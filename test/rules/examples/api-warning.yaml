entry: wren-fp4-mi355x-sglang
action:
  inputs: { comments: plan }
  forbidden: /comments

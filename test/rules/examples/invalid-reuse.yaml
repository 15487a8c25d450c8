entry: wren-fp4-mi355x-sglang
action:
  inputs: { reuse: command }
  comment: /reuse-sweep-run 123

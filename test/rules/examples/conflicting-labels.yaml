entry: wren-fp4-mi355x-sglang
action:
  labels: [sweep-enabled, full-sweep-enabled]

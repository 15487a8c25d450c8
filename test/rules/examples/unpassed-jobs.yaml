entry: wren-fp4-mi355x-sglang
action:
  then-command: check

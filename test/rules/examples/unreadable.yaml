entry: wren-fp4-mi355x-sglang
action:
  checkout: none
  forbidden: /git/trees/

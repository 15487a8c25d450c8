entry: wren-fp4-mi355x-sglang
action:
  inputs: { reuse: pull-request }
  earlier-run: { id: 900, job-name: name }

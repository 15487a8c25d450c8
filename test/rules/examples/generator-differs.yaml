change:
  jobs.json: "[]"
entry: wren-fp4-mi355x-sglang
action:
  inputs: { jobs-from: jobs.json }

action:
  event: workflow_dispatch
  inputs: { base-ref: mian }

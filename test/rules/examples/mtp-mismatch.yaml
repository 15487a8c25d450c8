explanation: The key would run the plain script, under a name that says that it speculates.
change:
  configs/amd-master.yaml: { replace: wren-fp4-mi355x-sglang, with: wren-fp4-mi355x-sglang-mtp }
entry: wren-fp4-mi355x-sglang-mtp

change:
  configs/nvidia-master.yaml: { replace: "  kv-p2p-transfer: nixl\n", with: "" }
entry: heron-fp8-gb200-dynamo

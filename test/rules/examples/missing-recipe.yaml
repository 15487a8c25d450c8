change:
  configs/nvidia-master.yaml: { replace: override_fast, with: override_slow }
entry: heron-fp8-gb200-dynamo

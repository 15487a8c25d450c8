explanation: The job would measure the old setup, and be published as the new one.
change:
  configs/nvidia-master.yaml: { replace: "tp: 8, conc-start", with: "tp: 8, ep: 8, conc-start" }
entry: heron-fp8-h200-vllm

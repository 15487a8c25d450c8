sample: recipe-files
change:
  inferencex-e2e/configs/nvidia-master.yaml: { replace: "tp: 4, conc-list", with: "tp: 16, conc-list" }
entry: heron-fp8-h200-vllm

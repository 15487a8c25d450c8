change:
  configs/nvidia-master.yaml: { replace: "tp: 4, kv-offloading", with: "tp: 16, kv-offloading" }

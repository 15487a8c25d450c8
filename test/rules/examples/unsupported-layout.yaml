change:
  configs/nvidia-master.yaml: { replace: "kv-offloading: none", with: "kv-offloading: none, offloading: cpu" }

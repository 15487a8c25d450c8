base:
  configs/amd-master.yaml: null
  configs/nvidia-master.yaml: null
  .github/configs/amd-master.yaml: "# The keys for AMD"
change:
  configs/nvidia-master.yaml: "# The keys for NVIDIA"

change:
  configs/amd-master.yaml: ""

change:
  configs/amd-master.yaml: { replace: "conc-list: [16, 64]", with: "conc-start: 16" }

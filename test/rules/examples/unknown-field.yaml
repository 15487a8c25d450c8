change:
  configs/amd-master.yaml: { replace: "tp: 1,", with: "tp: 1, dp_attn: true," }

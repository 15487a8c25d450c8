base:
  configs/amd-master.yaml: { replace: "v3.0", with: "v3.0@sha256:4f2a" }
change:
  configs/amd-master.yaml: { replace: "v3.0@sha256:4f2a", with: "v3.1" }
entry: wren-fp4-mi355x-sglang

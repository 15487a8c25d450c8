base:
  configs/amd-master.yaml: { replace: "image: example", with: 'image: "example' }
change:
  configs/amd-master.yaml: { replace: 'image: "example', with: "image: example" }
entry: wren-fp4-mi355x-sglang

change:
  configs/amd-master.yaml: { replace: "image: example", with: 'image: "example' }

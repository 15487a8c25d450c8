change:
  configs/amd-master.yaml: { append: "  image: example/sglang:v3.1\n" }

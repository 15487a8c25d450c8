change:
  configs/amd-master.yaml: { append: "          - { tp: 1, conc-list: [64, 128] }\n" }
entry: wren-fp4-mi355x-sglang

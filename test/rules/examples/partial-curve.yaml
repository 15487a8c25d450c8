explanation: >-
  The base has `wren-fp4-mi355x-sglang` and `wren-fp4-mi355x-sglang-wide`, with the same model, hardware, framework,
  precision and lengths. The dashboard draws them as one [curve](glossary.md#on-the-dashboard). The entry names only the first.
base:
  configs/amd-master.yaml:
    append: |
      wren-fp4-mi355x-sglang-wide:
        image: example/sglang:v3.0
        model: example/wren-8b
        model-prefix: wren
        precision: fp4
        framework: sglang
        runner: mi355x
        multinode: false
        scenarios:
          fixed-seq-len:
            - isl: 8192
              osl: 1024
              search-space:
                - { tp: 2, conc-list: [128, 256, 512] }
entry: wren-fp4-mi355x-sglang

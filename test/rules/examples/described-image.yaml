change:
  configs/amd-master.yaml: { replace: "v3.0", with: "v3.1" }
  perf-changelog.yaml:
    append: |

      - config-keys: [wren-fp4-mi355x-sglang]
        description: ["Move to example/sglang:v3.2"]
        pr-link: https://github.com/example/bench/pull/7

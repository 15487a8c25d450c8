explanation: The entry and the key name different images, so one of them was not updated.
change:
  configs/amd-master.yaml: { replace: "v3.0", with: "v3.1" }
  perf-changelog.yaml:
    append: |

      - config-keys: [wren-fp4-mi355x-sglang]
        description: ["Move to example/sglang:v3.2"]
        pr-link: https://github.com/example/bench/pull/7

change:
  configs/amd-master.yaml: { replace: "[16, 64]", with: "[16, 128]" }
  perf-changelog.yaml:
    append: |

      - config-keys: [wren-fp4-mi355x-sglang]
        description: [Add a point]
        pr-link: https://github.com/example/bench/pull/7
        append-only: true

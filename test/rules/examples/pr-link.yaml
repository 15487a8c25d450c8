change:
  perf-changelog.yaml:
    append: |

      - config-keys: [wren-fp4-mi355x-sglang]
        description: [Run it again]
        pr-link: https://github.com/example/bench/pull/XXX

change:
  perf-changelog.yaml:
    append: |

      - config-keys: [wren-fp4-mi355x-sglang]
        description:
          - Port the fix from #123
        pr-link: https://github.com/example/bench/pull/7

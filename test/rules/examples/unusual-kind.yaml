sample: recipe-files
change:
  inferencex-e2e/perf-changelog.yaml:
    append: |

      - config-keys: [lark-bf16-h200-sglang-video]
        description: [Run it again]
        pr-link: https://github.com/example/bench/pull/7
        scenario-type: [video-generation]

change:
  configs/nvidia-master.yaml: { replace: "conc-start: 8, conc-end: 16", with: "conc-start: 8, conc-end: 32" }
  benchmarks/single_node/fixed_seq_len/heron_fp8_h200.sh: { replace: "0.90", with: "0.95" }
  perf-changelog.yaml:
    append: |

      - config-keys: [heron-fp8-h200-vllm]
        description: [Go up to 32]
        pr-link: https://github.com/example/bench/pull/7
        append-only: true

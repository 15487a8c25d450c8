base:
  results.json: |
    [{"model_prefix": "wren", "hw": "MI355X", "framework": "sglang", "precision": "fp4", "conc": 64, "task": "gsm8k", "score": 0.9, "score_se": 0.006}]
  baseline.json: |
    [{"model_prefix": "wren", "hw": "MI355X", "framework": "sglang", "precision": "fp4", "conc": 64, "task": "gsm8k", "score": 0.95, "score_se": 0.006}]
entry: wren-fp4-mi355x-sglang
action:
  inputs: { command: visualizer, results: results.json, baseline: baseline.json }

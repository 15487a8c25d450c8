base:
  results.json: |
    [{"infmax_model_prefix": "wren", "hw": "mi355x", "framework": "sglang", "precision": "fp4", "isl": 8192, "osl": 1024, "tp": 1, "conc": 16, "tput_per_gpu": 1000, "median_intvty": 30}]
  baseline.json: |
    [{"infmax_model_prefix": "wren", "hw": "mi355x", "framework": "sglang", "precision": "fp4", "isl": 8192, "osl": 1024, "tp": 1, "conc": 16, "tput_per_gpu": 1000, "median_intvty": 60}]
entry: wren-fp4-mi355x-sglang
action:
  inputs: { command: visualizer, results: results.json, baseline: baseline.json }

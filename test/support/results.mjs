// Invented results, in the form that a job writes and in the published one.
export const jobRow = (conc, throughput, interactivity, fields = {}) => ({
  infmax_model_prefix: 'heron',
  hw: 'cluster:h200-east',
  framework: 'vllm',
  precision: 'fp8',
  spec_decoding: 'none',
  disagg: false,
  isl: 8192,
  osl: 1024,
  tp: 8,
  ep: 1,
  dp_attention: 'false',
  conc,
  tput_per_gpu: throughput,
  median_intvty: interactivity,
  ...fields,
})

export const pools = (tp, workers = 0) => ({
  prefill_tp: tp,
  prefill_ep: 1,
  prefill_dp_attention: false,
  prefill_num_workers: workers,
  decode_tp: tp,
  decode_ep: 1,
  decode_dp_attention: false,
  decode_num_workers: workers,
})

export const publishedRow = (conc, throughput, interactivity, fields = {}) => ({
  model: 'heron',
  hardware: 'h200',
  framework: 'vllm',
  precision: 'fp8',
  spec_method: 'none',
  disagg: false,
  is_multinode: false,
  isl: 8192,
  osl: 1024,
  ...pools(8),
  date: '2026-01-10',
  conc,
  metrics: { tput_per_gpu: throughput, median_intvty: interactivity },
  ...fields,
})

/** An eval's row in `agg_eval_all.json`. */
export const evalRow = (score, fields = {}) => ({
  model_prefix: 'heron',
  model: 'example/heron-70b',
  hw: 'CLUSTER:H200-EAST',
  framework: 'vllm',
  precision: 'fp8',
  spec_decoding: 'none',
  tp: 8,
  conc: 32,
  task: 'gsm8k',
  score,
  score_se: 0.006,
  ...fields,
})

export const publishedEvalRow = (score, fields = {}) => ({
  model: 'heron',
  hardware: 'h200',
  framework: 'vllm',
  precision: 'fp8',
  spec_method: 'none',
  conc: 32,
  task: 'gsm8k',
  date: '2026-01-10',
  metrics: { em_strict: score, em_strict_se: 0.008 },
  ...fields,
})

/** Concurrency, throughput and interactivity. */
const POINTS = [
  [4, 100, 80],
  [16, 300, 40],
  [64, 500, 20],
]

export const BASELINE = POINTS.map((point) => publishedRow(...point, { image: 'example/vllm:v1.0' }))

/** A run of the baseline's points, with both figures scaled. */
export function scaledRun(throughputRatio, interactivityRatio = 1, fields = {}) {
  return POINTS.map(([conc, throughput, interactivity]) =>
    jobRow(conc, throughput * throughputRatio, interactivity * interactivityRatio, fields),
  )
}

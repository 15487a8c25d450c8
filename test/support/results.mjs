// Invented results, in the form that a job writes and in the published one.
export const jobRow = (conc, throughput, interactivity, fields = {}) => ({
  ...{ infmax_model_prefix: 'heron', hw: 'cluster:h200-east', framework: 'vllm', precision: 'fp8' },
  ...{ spec_decoding: 'none', disagg: false, isl: 8192, osl: 1024, tp: 8, ep: 1, dp_attention: 'false' },
  ...{ conc, tput_per_gpu: throughput, median_intvty: interactivity, ...fields },
})

export const pools = (tp, workers = 0) => ({
  ...{ prefill_tp: tp, prefill_ep: 1, prefill_dp_attention: false, prefill_num_workers: workers },
  ...{ decode_tp: tp, decode_ep: 1, decode_dp_attention: false, decode_num_workers: workers },
})

export const publishedRow = (conc, throughput, interactivity, fields = {}) => ({
  ...{ model: 'heron', hardware: 'h200', framework: 'vllm', precision: 'fp8', spec_method: 'none' },
  ...{ disagg: false, is_multinode: false, isl: 8192, osl: 1024, ...pools(8), date: '2026-01-10' },
  ...{ conc, metrics: { tput_per_gpu: throughput, median_intvty: interactivity }, ...fields },
})

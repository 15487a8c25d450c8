// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
// Whether a benchmark script reads a variable.
import { expect, test } from 'vitest'
import { readsVariable } from '../support/script-reader.mjs'

const VLLM = `#!/usr/bin/env bash
# Serves the model. Don't pass --enforce-eager here.
source "$(dirname "$0")/../common.sh"
check_env_vars MODEL TP CONC \\
  EP_SIZE DP_ATTENTION

export VLLM_LOG_LEVEL=info
PORT=\${PORT:-8000}
echo "Starting with --max-num-seqs $CONC"

vllm serve "$MODEL" --port "$PORT" \\
  --tensor-parallel-size=$TP \\
  --gpu-memory-utilization 0.90 \\
  --compilation-config '{"level": 3, "sizes": [1, 2]}' \\
  --trust-remote-code \\
  $EXTRA_ARGS > "$LOG" 2>&1 &
`

const SGLANG = `#!/usr/bin/env bash
GRAPH_SIZES=(1 2 4)
ARGS=(
  --model-path "$MODEL"
  --mem-fraction-static 0.8  # it's tight at 8k
  # --disable-radix-cache
)
if [[ $CONC -ge 64 ]]; then
  PROFILE="--chunked-prefill-size 16384 --schedule-policy fcfs"
else
  PROFILE="--chunked-prefill-size 4096"
fi
MODE=$(if [ "$DP_ATTENTION" = true ]; then echo throughput; else echo latency; fi)
DP_ARGS=$([ "$DP_ATTENTION" = true ] && echo "--enable-dp-attention --dp-size $TP")
ARGS+=(--cuda-graph-bs 8 16 32)

python3 -m sglang.launch_server "\${ARGS[@]}" $PROFILE $DP_ARGS \\
  --json-model-override-args "{\\"rope\\": 2}" \\
  --disable-overlap \${DRAFT:+--speculative-draft "$DRAFT"} \\
  --log-requests $(test -n "$FUSE" && echo --enable-fusion) \\
  --stream-interval 10 1>server.log
`

const TENSORRT = `#!/usr/bin/env bash
cat > options.yml <<EOF
# The server's own options
enable_attention_dp: $DP_ATTENTION
note: it's read once
EOF

cat > serve.sh <<-'END'
	export TLLM_WORKERS=2
	trtllm-serve "$MODEL" \\
	  --trust_remote_code \\
	  --max_batch_size \\
	    256
	END

MAX_TOKENS=$(( (CONC + ISL + 63) / 64 * 64 ))
mpirun -n 1 bash -c "trtllm-serve $MODEL --backend pytorch --max_num_tokens $MAX_TOKENS"
`

test.each([
  ['vLLM', false, VLLM],
  ['SGLang', true, SGLANG],
  ['TensorRT', true, TENSORRT],
])('DP_ATTENTION in the %s script: %s', (_, expected, script) => {
  expect(readsVariable(script, 'DP_ATTENTION')).toBe(expected)
})

test.each([
  'serve --ep-size $EP_SIZE',
  'serve --ep-size="${EP_SIZE}"',
  'EP=${EP_SIZE:-1}',
  'ARGS=(--ep "$EP_SIZE")',
  'if [ "$EP_SIZE" -gt 1 ]; then EP=--enable-expert-parallel; fi',
  'if [[ EP_SIZE -gt 1 ]]; then EP=1; fi',
  '[[ $TP == 8 && 1 -lt EP_SIZE ]] && EP=1',
  'if (( EP_SIZE > 1 )); then EP=1; fi',
  'MOE_TP=$((TP / EP_SIZE))',
  'let "MOE_TP = TP / EP_SIZE"',
  'case $EP_SIZE in 1) ;; *) EP=1 ;; esac',
  'MODE=$(if [ "$EP_SIZE" = 1 ]; then echo tp; else echo ep; fi)',
  'MODE=$(if [[ EP_SIZE -eq 1 ]]; then echo tp; fi)',
  'echo "Starting"; serve --ep $EP_SIZE',
  'echo "moe_ep: $EP_SIZE" >> options.yml',
  'echo "EP_SIZE=$EP_SIZE" > worker.env',
  'echo "moe_ep: $EP_SIZE" | tee -a options.yml',
  '{\n  echo "moe_ep: $EP_SIZE"\n} > options.yml',
  'expert_flags() { echo "--ep-size $EP_SIZE"; }',
  "cat > options.yml <<EOF\nnote: it's read once\nmoe_ep: $EP_SIZE\nEOF",
  'python3 - <<PY\nsize = int(os.environ["EP_SIZE"])\nPY',
  'python3 -c \'print(os.getenv("EP_SIZE"))\'',
  'moe_tp() { echo $((TP / EP_SIZE)); }',
  'EP=$(printenv EP_SIZE)',
  'printf -v EP "%d" "$EP_SIZE"',
])('%j reads the variable', (script) => {
  expect(readsVariable(script, 'EP_SIZE')).toBe(true)
})

test.each([
  'check_env_vars TP EP_SIZE CONC',
  'check_env_vars \\\n  TP \\\n  EP_SIZE',
  'for name in TP EP_SIZE; do require "$name"; done',
  'export EP_SIZE',
  'EP_SIZE=1',
  '# serve --ep $EP_SIZE',
  'serve # --ep $EP_SIZE',
  'ARGS=(\n  --tp 8 # --ep $EP_SIZE\n)',
  'OUT=$(\n  serve # --ep $EP_SIZE\n)',
  'echo "TP: $TP, EP_SIZE: $EP_SIZE"',
  'echo "Running with ep=$EP_SIZE"',
  'echo "EP_SIZE is $EP_SIZE" >&2',
  'echo "EP_SIZE is $EP_SIZE" | tee -a run.log',
  'echo "ep $EP_SIZE" || true',
  'printf "ep: %s\\n" "$EP_SIZE"',
  'if [ -n "$DEBUG" ]; then echo "EP_SIZE: $EP_SIZE"; fi',
  'serve --ep $MOE_EP_SIZE --max $EP_SIZE_MAX',
  '[[ MOE_EP_SIZE -gt 1 ]]',
  '[[ $name == EP_SIZE ]]',
  'if [ EP_SIZE -gt 1 ]; then EP=1; fi',
])('%j does not read the variable', (script) => {
  expect(readsVariable(script, 'EP_SIZE')).toBe(false)
})

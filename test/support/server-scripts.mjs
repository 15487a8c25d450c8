// A benchmark script for each of three engines, with the shell constructs that real ones use.

export const VLLM = `#!/usr/bin/env bash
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

export const SGLANG = `#!/usr/bin/env bash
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

export const TENSORRT = `#!/usr/bin/env bash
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

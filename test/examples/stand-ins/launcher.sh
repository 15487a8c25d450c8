#!/usr/bin/env bash
# Stands in for a cluster's launcher. It leaves the files that a real job of its kind would, or fails if it is told to.
echo "launched:$JOB_NAME"
echo 'Serving' > server.log
if [ "$JOB_NAME" = "$FAIL_JOB" ]; then exit 1; fi

row="{\"job\": \"$JOB_NAME\"}"
if [ "$EVAL_ONLY" = true ]; then
  echo '{}' > meta_env.json
  echo "$row" | jq '. + {model_prefix: "heron", hw: "H200", framework: "vllm", precision: "fp8", task: "gsm8k", score: 0.5}' > results_1.json
elif [ "$IS_MULTINODE" != true ]; then
  echo "$row" > "$RESULT_FILENAME.json"
elif [ "$IS_AGENTIC" = 1 ]; then
  echo "$row" > "${RESULT_FILENAME}_conc$CONC.json"
else
  echo "$row" > "${RESULT_FILENAME}_c1_gpus_20_ctx_4_gen_16.json"
fi

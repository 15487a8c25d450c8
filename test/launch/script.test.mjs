// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
// Whether a benchmark script reads a variable.
import { expect, test } from 'vitest'
import { readsVariable } from '../support/script-reader.mjs'
import { SGLANG, TENSORRT, VLLM } from '../support/server-scripts.mjs'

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

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are shell scripts.
// Launch scripts with marked places: ¶ where a comment may end a line, and § where a flag may go.
import fc from 'fast-check'

const FLAGS = [
  '--tp 8',
  '--ep=$EP_SIZE',
  '--eager',
  '--seed -1',
  '--sizes 1 2 4',
  '--model "$MODEL"',
  '--port ${PORT:-80}',
  `--json '{"a": [1, "b c"]}'`,
  '--json "{\\"a\\": 1}"',
  `--note "it's #1"`,
  '--jobs $(nproc)',
  '${DP:+--dp 2}',
]

const flagsOf = (choices, gap) =>
  fc
    .array(fc.constantFrom(...choices), { maxLength: 3 })
    .map((some) => `§${some.map((one) => `${gap}${one}§`).join('')}`)

const flags = (gap) => flagsOf(FLAGS, gap)
const unquotedFlags = flagsOf(
  FLAGS.filter((flag) => !/["']/.test(flag)),
  ' ',
)

const SIMPLE = [
  'export LEVEL=1',
  'unset LEVEL',
  'check_env_vars TP EP_SIZE',
  'echo "EP_SIZE: $EP_SIZE, no --eager"',
  'N=$(( (TP + 1) << SHIFT ))',
  'COUNT=${#ARGS[@]}',
  'BASE=${MODEL##*/}',
  'wait $!',
  'read -r A <<< END',
  'SIZES=(¶\n1 2¶\n)',
  'HOST=$(¶\nhostname¶\n)',
  '(( EP_SIZE > 1 )) && EP=1',
  `printf '%s\\n' "it's up"`,
  "cat > options.yml <<END¶\nnote: it's (open\ndp: $DP_ATTENTION\nEND\n:",
]

const { statements } = fc.letrec((tie) => ({
  statements: fc.array(tie('statement'), { minLength: 1, maxLength: 4 }).map((all) => `${all.join('¶\n')}¶\n`),
  statement: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...SIMPLE),
    flags(' ').map((text) => `serve${text} > "$LOG" 2>&1 &`),
    flags(' \\\n  ').map((text) => `serve${text}`),
    flags('¶\n  ').map((text) => `ARGS+=(${text}¶\n)`),
    flags(' ').map((text) => `OUT=$(¶\nserve${text}¶\n)`),
    flags(' \\\n  ').map((text) => `cat > run.sh <<'RUN'¶\nserve${text}\nRUN\n:`),
    unquotedFlags.map((text) => `ARGS="$ARGS${text}"`),
    unquotedFlags.map((text) => `bash -c 'serve${text}'`),
    unquotedFlags.map((text) => `MORE=$([ "$DP_ATTENTION" = true ] && echo "--dp 8${text}")`),
    fc.tuple(tie('statements'), tie('statements')).map(([a, b]) => `if [[ $TP -gt 4 ]]; then¶\n${a}else¶\n${b}fi`),
    tie('statements').map((body) => `start() {¶\n${body}}`),
    tie('statements').map((body) => `case $MODE in¶\nfast)¶\n${body};;¶\nesac`),
  ),
}))

export const markedScript = statements

const token = fc.constantFrom(
  ' ',
  ' ',
  '\t',
  '"',
  "'",
  '`',
  '\\',
  '#',
  '$',
  '$(',
  '${',
  '((',
  '(',
  ')',
  '{',
  '}',
  '[[',
  ';',
  '|',
  '&',
  '>',
  '=',
  '<<',
  '<<END',
  '<<RUN',
  'END',
  '--flag',
  'A=',
  'A=(',
  'echo',
  'export',
  'unset',
  '$EP_SIZE',
  '2',
  '\u2028',
  '\0',
)

export const remark = fc.array(token, { maxLength: 6 }).map((tokens) => tokens.join(''))

export const shellSoup = fc.array(remark, { maxLength: 8 }).map((lines) => lines.join('\n'))

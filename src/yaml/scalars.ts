// Decides whether an unquoted YAML value is a number, a boolean, null or text. Users' files were written for PyYAML,
// so this follows its reading of YAML 1.1: `yes` and `off` are booleans, while `y`, `n`, `e3` and `1234e56` are text.

/** A quick first test. Numbers start with a sign, a dot or a digit, and the longest special word is `false`. */
const MAY_BE_TYPED = /^(?:[-+.\d]|.{0,5}$)/
const NULL = /^(?:~|null|Null|NULL|)$/
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/
/** A sign, then binary (`0b101`), hexadecimal (`0x1f`), octal (`017`) or decimal (`1_000`) digits. */
const INTEGER = /^([-+]?)(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*)$/
/** `1.5`, `.5` or `1.0e+3`. It needs a dot, and an exponent needs a sign. */
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/

/** The value of an unquoted scalar. Dates stay text. */
export function parsePlainScalar(text: string): string | number | boolean | null {
  if (!MAY_BE_TYPED.test(text)) return text
  const [, sign, digits] = INTEGER.exec(text) ?? []
  if (digits) {
    // YAML 1.1 writes octal as `017`, and JavaScript as `0o17`.
    const magnitude = Number(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'))
    return sign === '-' ? -magnitude : magnitude
  }
  if (TRUE.test(text)) return true
  if (FALSE.test(text)) return false
  if (NULL.test(text)) return null
  return FLOAT.test(text) ? Number(text.replaceAll('_', '')) : text
}

/** Reads a quoted number or boolean, such as `"8"` or `'True'`, as that number or boolean. Other values are kept. */
export function coerceQuotedScalar(value: unknown): unknown {
  if (typeof value !== 'string') return value
  const word = value.trim().toLowerCase()
  // Drop leading zeros: someone who writes "016" in quotes means sixteen, not an octal number.
  const parsed = parsePlainScalar(word.replace(/^0+(?=\d)/, ''))
  return typeof parsed === 'number' || typeof parsed === 'boolean' ? parsed : value
}

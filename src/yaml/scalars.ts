// Users' files were written for PyYAML, whose YAML 1.1 leaves `y`, `n`, `e3` and `1234e56` as text.
const MAY_BE_TYPED = /^(?:[-+.\d]|.{0,5}$)/
const NULL = /^(?:~|null|Null|NULL|)$/
const TRUE = /^(?:yes|Yes|YES|true|True|TRUE|on|On|ON)$/
const FALSE = /^(?:no|No|NO|false|False|FALSE|off|Off|OFF)$/
const INTEGER = /^([-+]?)(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*)$/
const FLOAT = /^(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?$/

/** What an unquoted scalar means. Dates stay text. */
export function plainValue(text: string): string | number | boolean | null {
  if (!MAY_BE_TYPED.test(text)) return text
  const [, sign, digits] = INTEGER.exec(text) ?? []
  if (digits) return (sign === '-' ? -1 : 1) * Number(digits.replaceAll('_', '').replace(/^0(?=\d)/, '0o'))
  if (TRUE.test(text)) return true
  if (FALSE.test(text)) return false
  if (NULL.test(text)) return null
  return FLOAT.test(text) ? Number(text.replaceAll('_', '')) : text
}

/** A quoted number or boolean as what it stands for. Any other value stays as it is. */
export function retyped(value: unknown): unknown {
  if (typeof value !== 'string') return value
  const word = value.trim().toLowerCase()
  // Nobody who quotes "016" means the octal number.
  const meant = plainValue(word.replace(/^0+(?=\d)/, ''))
  return typeof meant === 'number' || typeof meant === 'boolean' ? meant : value
}

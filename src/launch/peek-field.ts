// Reads one field from a config key's YAML text without parsing it, to rule keys out quickly.

/**
 * The value of a field that is written plainly on one line, as in `  runner: h200` or `  runner: "h200" # note`.
 * Undefined means "unknown", not "absent": the field may be written in another way.
 */
export function peekField(keyText: string, field: string): string | undefined {
  return new RegExp(`\\n +${field}: +["']?([\\w.:-]+)["']? *(?: #|\\n|$)`).exec(keyText)?.[1]
}

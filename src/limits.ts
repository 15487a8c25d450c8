export const MIB = 1024 * 1024

/** Our own limits. docs/limits.md states them. */
export const MAX_FILE_BYTES = 16 * MIB
export const MAX_JOBS = 100_000
export const MAX_PLAN_CHARS = 128 * MIB
export const MAX_ALIAS_CHARS = 16 * MIB
export const MAX_NESTING = 64
export const MAX_KEY_TOKENS = 400_000
export const MAX_SCRIPT_CHARS = 256 * 1024
export const MAX_LINKS = 5000
export const MAX_WILDCARDS = 1000
export const MAX_NAMED_KEYS = 200_000
export const MAX_OWNER_PAIRS = 50_000_000
export const MAX_TICKET_CHARS = 100_000

/** GitHub's limits. */
export const MAX_MATRIX_JOBS = 256
export const MAX_OUTPUT_CHARS = 500_000
export const MAX_COMMENT_SIZE = 65_536
export const MAX_SUMMARY_SIZE = MIB
export const MAX_ANNOTATION_CHARS = 4096

// The size limits, ours and GitHub's. Ours keep a huge or hostile input from using up the runner's time and memory.
// docs/limits.md states them for users.

export const MIB = 1024 * 1024

// Our limits.

export const MAX_FILE_BYTES = 16 * MIB
/** Jobs in one plan. */
export const MAX_JOBS = 100_000
/** The JSON of all jobs of a plan. */
export const MAX_PLAN_CHARS = 128 * MIB
/** What the YAML aliases of one file expand to. */
export const MAX_ALIAS_CHARS = 16 * MIB
/** Levels of maps and lists within each other. */
export const MAX_NESTING = 64
/** YAML values and punctuation marks in one config key or changelog entry. */
export const MAX_KEY_TOKENS = 400_000
/** A longer shell script is not analysed. */
export const MAX_SCRIPT_CHARS = 256 * 1024
/** Symbolic links in one commit. */
export const MAX_SYMBOLIC_LINKS = 5000
/** The files that a commit's symbolic links lead to, counted once for each link. */
export const MAX_LINKED_PATHS = 200_000
/** Different key patterns with wildcards, in the new changelog entries or in one command. */
export const MAX_WILDCARD_PATTERNS = 1000
/** Keys that the new changelog entries name, repeats included. */
export const MAX_NAMED_KEYS = 200_000
/** The lines of CODEOWNERS times the changed files. Above this, no owners are looked up. */
export const MAX_OWNER_PAIRS = 50_000_000
/** The `ticket` output, which passes a plan's decisions on to later calls of the action. */
export const MAX_TICKET_CHARS = 100_000

// GitHub's limits.

export const MAX_MATRIX_JOBS = 256
/** All outputs of one workflow job together. */
export const MAX_OUTPUT_CHARS = 500_000
export const MAX_COMMENT_SIZE = 65_536
export const MAX_SUMMARY_SIZE = MIB
export const MAX_ANNOTATION_CHARS = 4096

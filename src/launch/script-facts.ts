// What we know of a bash script that launches a benchmark: its commands, flags and variables. `bash/` gathers it.

/** One word of a command, or of an assigned value. */
export interface Word {
  /** Without its quotes. Expansions such as `$TP` appear as they were written. */
  text: string
  line: number
  /** The text in pieces, with undefined for each expansion: `"a${B}c"` gives `['a', undefined, 'c']`. */
  pieces: (string | undefined)[]
  /** The name of the variable or array, if the word is nothing but its value, as in `"$TP"` or `"${ARGS[@]}"`. */
  variable?: string
  /** Inside a branch, a loop or a function, so it may never be used. */
  isConditional: boolean
}

export interface Assignment {
  name: string
  /** The value, or the elements of an array. */
  words: Word[]
  isArray: boolean
  /** Written with `+=`. */
  isAppended: boolean
  /** Inside a branch, a loop or a function, so it may never run. */
  isConditional: boolean
}

/** A flag that a script passes, or a variable that it sets. */
export interface ScriptOption {
  /** `--flag`, `VARIABLE` or `unset VARIABLE`. */
  name: string
  /** Absent for a variable that holds flags, since those flags are listed as options themselves. */
  value?: string
}

/** Why bash cannot run a script as it was meant. */
export interface ScriptError {
  kind: 'syntax' | 'pasted' | 'empty' | 'binary'
  line: number
  /** The parser's words, or the name of what was pasted. */
  message: string
}

/** What one walk over a script's syntax tree finds. */
export interface ScriptFacts {
  /** The likeliest cause comes first. */
  errors: ScriptError[]
  /** The words of each command, starting with its name. */
  commands: Word[][]
  assignments: Assignment[]
  /** Each place where bash expands a variable. `isPrinted` means that the value only goes into a message. */
  reads: { name: string; line: number; isPrinted: boolean }[]
  /** Variables that the script may read in other ways, such as through inline Python or a script that it writes. */
  indirectReads: Set<string>
  /** Variables that the script may set. */
  setVariables: Set<string>
  /** Variables that may safely be unset, because the script has a default or a test for them. */
  guardedVariables: Set<string>
  /** Backslashes that were meant to continue a line, but are followed by spaces or a comment. */
  lostBackslashes: { line: number; isComment: boolean }[]
}

export interface Script extends ScriptFacts {
  /** The flags that it passes and the variables that it sets, in order. */
  options: ScriptOption[]
  /** A text that is equal for two scripts that differ only in comments and layout. */
  normalizedText: string
  /** How the file was saved. All other facts are those of its text without the mark, and with LF line ends. */
  hasByteOrderMark?: boolean
  firstCrlfLine?: number
}

// Cuts a YAML file at its top-level keys or list entries without parsing it. A master file can be megabytes long and
// a change touches few of its keys, so parsing only the blocks that matter saves most of a plan's time.
// The cut is safe because the `yaml` package lets no value continue on an unindented line: such a line either starts
// a new block or is an error.

import type { Source } from './syntax.js'

/** What a file's top-level parts are: the config keys of a map, or the changelog entries of a list. */
export type PartKind = 'keys' | 'entries'

/** The text of one top-level key or entry, up to the start of the next. */
export interface Block extends Source {
  /** The key's name. Empty for an entry. */
  name: string
}

interface BlockStart {
  name: string
  line: number
  offset: number
}

/** A line that starts a key: `dsr1-fp8:`, `"dsr1 fp8":` or `'dsr1 fp8':`. One of the three groups holds the name. */
const KEY_LINE = /^(?:(\w[\w.+/@-]*)|"([^"\\]*)"|'([^']*)') *:(?: |$)/
/** A line that starts an entry: `- config-keys:`, or a dash alone. */
const ENTRY_LINE = /^-(?: |$)/
/** A line break and the first character of an unindented line. */
const UNINDENTED_LINE = /\n[^ \n]/g
/**
 * The name after a `&` or `*`: `base` in `x: &base`. The lookbehind rules out `D` in `R&D`, by requiring that the
 * sign starts the text, or follows white space or one of `[{,:?`.
 */
const ANCHOR_NAME = /(?<![^\s[{,:?][&*])[^ \t\n,[\]{}]+/y

// Lines above the first block or below the last are never parsed. So these three patterns for them must not match
// anything that the parser would reject, such as a tab as indentation or a NUL character in a comment.
const BLANK_OR_COMMENT = /^ *(?:#[^\0]*)?$/
const DOCUMENT_START = /^---(?: +#[^\0]*| *)$/
const DOCUMENT_END = /^\.\.\.(?: +#[^\0]*| *)$/

/** Lists what may be the names of anchors (`&name`) or of aliases (`*name`). */
function findNamesAfter(sign: '&' | '*', text: string): Set<string> {
  const names = new Set<string>()
  // indexOf skips through megabytes many times faster than a regular expression does.
  let offset = text.indexOf(sign)
  while (offset >= 0) {
    ANCHOR_NAME.lastIndex = offset + 1
    const name = ANCHOR_NAME.exec(text)?.[0] ?? ''
    if (name) names.add(name)
    offset = text.indexOf(sign, offset + 1 + name.length)
  }
  return names
}

/**
 * An alias makes one block depend on another, so a file with aliases cannot be cut. A false positive only means that
 * the whole file is parsed. To keep those rare, `&word` counts as an anchor only if the file has `*word` too.
 */
function mayUseAliases(text: string): boolean {
  const anchors = findNamesAfter('&', text)
  return anchors.size > 0 && [...findNamesAfter('*', text)].some((name) => anchors.has(name))
}

/** The name of the block that this line starts (empty for an entry), or undefined if it starts none. */
function readBlockName(line: string, kind: PartKind): string | undefined {
  if (kind === 'entries') return ENTRY_LINE.test(line) ? '' : undefined
  const match = KEY_LINE.exec(line)
  return match ? (match[1] ?? match[2] ?? match[3]) : undefined
}

/**
 * The offset of the first unindented line from `lineStart` on, or the text's length if there is none.
 * Nearly all lines are indented, and a regular expression skips them faster than a loop that V8 has not compiled yet.
 */
function skipIndentedLines(text: string, lineStart: number): number {
  UNINDENTED_LINE.lastIndex = lineStart - 1
  return UNINDENTED_LINE.test(text) ? UNINDENTED_LINE.lastIndex - 1 : text.length
}

/** Finds where each block starts and where the last ends. Returns undefined at any line that it does not expect. */
function findBoundaries(source: Source, kind: PartKind): { starts: BlockStart[]; end: number } | undefined {
  const { text } = source
  const starts: BlockStart[] = []
  let state: 'file-start' | 'after-start-marker' | 'in-blocks' | 'after-end-marker' = 'file-start'
  let end = text.length
  let offset = 0
  while (offset < text.length) {
    const lineBreak = text.indexOf('\n', offset)
    const lineEnd = lineBreak < 0 ? text.length : lineBreak
    const lineText = text.slice(offset, lineEnd)
    const name: string | undefined = state === 'after-end-marker' ? undefined : readBlockName(lineText, kind)
    if (name !== undefined) {
      const previous = starts.at(-1) ?? { line: source.line, offset: 0 }
      const linesBetween = text.slice(previous.offset, offset).split('\n').length - 1
      starts.push({ name, line: previous.line + linesBetween, offset })
      state = 'in-blocks'
    } else if (state === 'file-start' && DOCUMENT_START.test(lineText)) {
      state = 'after-start-marker'
    } else if (state === 'in-blocks' && DOCUMENT_END.test(lineText)) {
      end = offset
      state = 'after-end-marker'
    } else if (!BLANK_OR_COMMENT.test(lineText)) {
      return undefined
    }
    offset = state === 'in-blocks' ? skipIndentedLines(text, lineEnd + 1) : lineEnd + 1
  }
  return { starts, end }
}

/** The blocks of a file, or undefined if only a parse of the whole file can tell what it means. */
export function cutIntoBlocks(source: Source, kind: PartKind): Block[] | undefined {
  if (mayUseAliases(source.text)) return undefined
  const boundaries = findBoundaries(source, kind)
  if (!boundaries) return undefined
  const { starts, end } = boundaries
  return starts.map(({ name, line, offset }, index) => ({
    file: source.file,
    name,
    line,
    text: source.text.slice(offset, starts[index + 1]?.offset ?? end),
  }))
}

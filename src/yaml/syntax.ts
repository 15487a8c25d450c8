// Parses YAML text into a syntax tree, within our size limits. The `yaml` package's errors describe what its parser
// tripped over, so for the usual typing and pasting mistakes we name the cause instead.

import { Composer, type CST, LineCounter, type ParsedNode, Parser, type YAMLError } from 'yaml'
import { type Place, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_JOBS, MAX_KEY_TOKENS, MAX_NESTING } from '../limits.js'
import { forEachLexeme, type LexemeError } from './lexemes.js'

/** The text of a file, or of a piece of one. */
export interface Source {
  file: string
  text: string
  /** The line of the file on which `text` starts. */
  line: number
}

/** A parsed source. Offsets count characters from the start of its text. */
export interface YamlTree {
  /** Null if the source holds nothing but comments. */
  root: ParsedNode | null
  placeAt(offset: number): Required<Omit<Place, 'key'>>
  /** The comment that follows an offset on its line, without its `#`. */
  commentAt(offset: number): string | undefined
}

interface ErrorText {
  message: string
  fix: string
}

// values.ts gives scalars their types and finds duplicate keys. The package's own search for duplicates takes
// quadratic time, and reports only one of the two lines.
// Left to itself, it would also turn tags such as `!!omap` into nodes of other shapes.
const COMPOSER_OPTIONS = { schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false } as const
const SPACE_CODE = 32
/** `<<<<<<<`, `=======` or `>>>>>>>` at the start of a line. */
const CONFLICT_MARKER = /(?<=^|\n)(?:<{7}|>{7}|={7})(?=[ \n]|$)/
/** A no-break space in a line's indentation. */
const NO_BREAK_INDENT = /(?<=^|\n) *\u00a0/
/** A tab in the indentation, or right after a list's dash, on a line that holds more than a comment. */
const TAB_INDENT = /(?<=^|\n) *(?:- +)?-?\t[ \t]*[^\s#]/

/** Mistakes to look for on a line that did not parse. The first that matches is reported. */
const COMMON_MISTAKES: (ErrorText & { pattern: RegExp })[] = [
  {
    pattern: /^ *```/,
    message: 'This line is a Markdown code fence.',
    fix: 'Delete it, and the one that closes it.',
  },
  {
    pattern: /^[ -]*\w[\w.-]*:\u00a0/,
    message: 'A no-break space follows the colon, as in text from a web page.',
    fix: 'Type a plain space.',
  },
  {
    pattern: /^[ -]*\w[\w.-]*\uff1a/,
    message: 'A full-width colon follows the name.',
    fix: 'Type a plain colon and a space.',
  },
  {
    // `tp:8`, but not `a:b: 8`, where the first colon is part of the name.
    pattern: /^[ -]*\w[\w.-]*:\S(?!.*:(?: |$))/,
    message: 'No space follows the colon.',
    fix: 'Add one.',
  },
]

const LEXEME_ERRORS: Record<LexemeError, ErrorText> = {
  'unclosed quote': {
    message: 'The quote that opens here is not closed.',
    fix: 'Close it. If the text goes on over several lines, indent them further than its name.',
  },
  'stray marker': { message: 'A document marker within a line is not valid YAML.', fix: 'Delete it.' },
}

export function refuseDeepNesting(place: Place): never {
  refuse('limit', place, say`Nesting is deeper than the limit of ${MAX_NESTING} levels.`, 'Flatten this value.')
}

function refuseTooManyTokens(place: Place): never {
  const message = say`One key or entry has more than the limit of ${MAX_KEY_TOKENS} values and punctuation marks.`
  refuse('limit', place, message, say`Split it. A plan can have at most ${MAX_JOBS} jobs.`)
}

/** Counts the lines before an offset. That is slow, so it is only for the one error that ends a parse. */
function findErrorPlace({ file, text, line }: Source, offset: number): Place {
  return { file, line: line + text.slice(0, offset).split('\n').length - 1 }
}

/** Refuses text that the parser might accept, or would report far from its cause. */
function checkRawText(source: Source, isChangelog: boolean): void {
  const { text } = source
  const marker = CONFLICT_MARKER.exec(text)
  if (marker) {
    const message = say`The file has a conflict marker, ${marker[0]}.`
    const fix = isChangelog
      ? say`Run ${'sweep-matrix changelog fix'}. Deleting the markers by hand can join two entries into one.`
      : 'Resolve the conflict and delete the marker lines.'
    refuse('conflict-marker', findErrorPlace(source, marker.index), message, fix)
  }
  // `includes` is much faster than the pattern, and nearly always says no.
  const noBreakIndent = text.includes('\u00a0') ? NO_BREAK_INDENT.exec(text) : null
  if (noBreakIndent) {
    const message = 'This line is indented with a no-break space, as text from a web page often is.'
    refuse('tab-indent', findErrorPlace(source, noBreakIndent.index), message, 'Indent it with plain spaces.')
  }
  const nulOffset = text.indexOf('\0')
  if (nulOffset >= 0) {
    refuse('yaml-syntax', findErrorPlace(source, nulOffset), 'The file has a NUL character.', 'Save it as UTF-8.')
  }
}

/** Reports a parser's error by its cause if we recognize one, and otherwise in the parser's words. */
function refuseSyntaxError(source: Source, error: YAMLError): never {
  const [start, end] = error.pos
  const firstLineStart = source.text.lastIndexOf('\n', start - 1) + 1
  const lastLineBreak = source.text.indexOf('\n', end)
  const errorLines = source.text.slice(firstLineStart, lastLineBreak < 0 ? undefined : lastLineBreak + 1)

  const tab = TAB_INDENT.exec(errorLines)
  if (tab) {
    const tabPlace = findErrorPlace(source, firstLineStart + tab.index)
    refuse('tab-indent', tabPlace, 'This line is indented with a tab.', 'Indent it with spaces.')
  }

  const place = findErrorPlace(source, start)
  const [firstLine = ''] = source.text.slice(firstLineStart).split('\n', 1)
  const mistake = COMMON_MISTAKES.find(({ pattern }) => pattern.test(firstLine))
  if (mistake) refuse('yaml-syntax', place, mistake.message, mistake.fix)

  const fix = say`Check the indentation and quotes here and just above. Each key, or ${'- '} entry, starts at the margin, and text with ${': '} needs quotes.`
  refuse('yaml-syntax', place, say`This is not valid YAML: ${error.message}.`, fix)
}

/** False for comments, white space, and the control characters that the lexer uses as markers. */
const isValueOrPunctuation = (lexeme: string): boolean => lexeme.charCodeAt(0) > SPACE_CODE && lexeme[0] !== '#'

/** Feeds the parser one lexeme at a time, so that we can stop at a limit before the tree fills the heap. */
function parseWithinLimits(source: Source, lineCounter: LineCounter): CST.Token[] {
  const tokens: CST.Token[] = []
  const parser = new Parser(lineCounter.addNewLine)
  const currentPlace = (): Place => findErrorPlace(source, parser.offset)
  let tokensInKey = 0
  lineCounter.addNewLine(0)
  forEachLexeme(source.text, (lexeme, error) => {
    if (error) {
      const { message, fix } = LEXEME_ERRORS[error]
      refuse('yaml-syntax', currentPlace(), message, fix)
    }
    for (const token of parser.next(lexeme)) tokens.push(token)
    // The first two on the stack are the document and its top-level collection.
    const depth = parser.stack.length - 2
    if (depth > MAX_NESTING) refuseDeepNesting(currentPlace())
    if (depth <= 0) {
      tokensInKey = 0
    } else if (isValueOrPunctuation(lexeme)) {
      tokensInKey++
      if (tokensInKey > MAX_KEY_TOKENS) refuseTooManyTokens(currentPlace())
    }
  })
  return [...tokens, ...parser.end()]
}

/** Parses a source that holds one YAML document, or refuses it. A changelog gets its own advice on conflict markers. */
export function parseTree(source: Source, isChangelog = false): YamlTree {
  checkRawText(source, isChangelog)
  const lineCounter = new LineCounter()
  const placeAt: YamlTree['placeAt'] = (offset) => ({
    file: source.file,
    line: source.line + lineCounter.linePos(offset).line - 1,
  })
  const commentAt: YamlTree['commentAt'] = (offset) => /^[ \t]*#([^\n]*)/.exec(source.text.slice(offset))?.[1]

  const tokens = parseWithinLimits(source, lineCounter)
  let root: ParsedNode | null = null
  for (const { contents, errors } of new Composer(COMPOSER_OPTIONS).compose(tokens, true, source.text.length)) {
    if (errors[0]) refuseSyntaxError(source, errors[0])
    // An empty document, such as a trailing `---` leaves, does no harm.
    if (!contents || contents.range[0] === contents.range[1]) continue
    if (root) {
      const fix = say`Delete the ${'---'} or ${'...'} line above it.`
      refuse('yaml-syntax', placeAt(contents.range[0]), 'A second YAML document starts here.', fix)
    }
    root = contents
  }
  return { root, placeAt, commentAt }
}

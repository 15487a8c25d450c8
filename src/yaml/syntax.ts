// Text to syntax tree, with errors in words that name the cause.

import { Composer, type CST, LineCounter, type ParsedNode, Parser, type YAMLError } from 'yaml'
import { type Place, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { MAX_JOBS, MAX_KEY_TOKENS, MAX_NESTING } from '../limits.js'
import { forEachLexeme, type LexemeFault } from './lexemes.js'

/** A file, or a piece of one that starts on `line`. */
export interface Source {
  file: string
  text: string
  line: number
}

export interface Tree {
  root: ParsedNode | null
  placeAt(offset: number): Required<Omit<Place, 'key'>>
  /** The comment that follows an offset on its line, without its `#`. */
  commentAt(offset: number): string | undefined
}

// Scalars and repeated keys are left to values.ts: yaml's check for the latter is quadratic and gives one line.
const OPTIONS = { schema: 'failsafe', uniqueKeys: false } as const
const SPACE = 32
const CONFLICT_MARKER = /(?<=^|\n)(?:<{7}|>{7}|={7})(?=[ \n]|$)/
const NO_BREAK_INDENT = /(?<=^|\n) *\u00a0/
const TAB_INDENT = /(?<=^|\n) *(?:- +)?-?\t[ \t]*[^\s#]/

/** What typing and pasting leave on a line, for which yaml's own message names only the effect. */
const SLIPS: [RegExp, message: string, fix: string][] = [
  [/^ *```/, 'This line is a Markdown code fence.', 'Delete it, and the one that closes it.'],
  [/^[ -]*\w[\w.-]*:\u00a0/, 'A no-break space follows the colon, as in text from a web page.', 'Type a plain space.'],
  [/^[ -]*\w[\w.-]*\uff1a/, 'A full-width colon follows the name.', 'Type a plain colon and a space.'],
  [/^[ -]*\w[\w.-]*:\S(?!.*:(?: |$))/, 'No space follows the colon.', 'Add one.'],
]

const LEXEME_FAULTS: Record<LexemeFault, [message: string, fix: string]> = {
  'unclosed quote': [
    'The quote that opens here is not closed.',
    'Close it. If the text goes on over several lines, indent them further than its name.',
  ],
  'stray marker': ['A document marker within a line is not valid YAML.', 'Delete it.'],
}

export function refuseNesting(place: Place): never {
  refuse('limit', place, say`Nesting is deeper than the limit of ${MAX_NESTING} levels.`, 'Flatten this value.')
}

function placeIn({ file, text, line }: Source, offset: number): Place {
  return { file, line: line + text.slice(0, offset).split('\n').length - 1 }
}

function checkLines(source: Source, isChangelog: boolean): void {
  const marker = CONFLICT_MARKER.exec(source.text)
  if (marker) {
    const fix = isChangelog
      ? say`Run ${'sweep-matrix changelog fix'}. To delete the markers by hand can fuse two entries.`
      : 'Resolve the conflict and delete the marker lines.'
    refuse('conflict-marker', placeIn(source, marker.index), say`The file has a conflict marker, ${marker[0]}.`, fix)
  }
  const space = source.text.includes('\u00a0') && NO_BREAK_INDENT.exec(source.text)
  if (space) {
    const message = 'This line is indented with a no-break space, as text from a web page often is.'
    refuse('tab-indent', placeIn(source, space.index), message, 'Indent it with plain spaces.')
  }
  const zero = source.text.indexOf('\0')
  if (zero >= 0) refuse('yaml-syntax', placeIn(source, zero), 'The file has a NUL character.', 'Save it as UTF-8.')
}

function refuseSyntax(source: Source, { message, pos: [offset, end] }: YAMLError): never {
  const { text } = source
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1
  const tab = TAB_INDENT.exec(text.slice(lineStart, text.indexOf('\n', end) + 1 || undefined))
  if (tab)
    refuse(
      'tab-indent',
      placeIn(source, lineStart + tab.index),
      'This line is indented with a tab.',
      'Indent it with spaces.',
    )
  const line = text.slice(lineStart).split('\n', 1)[0] ?? ''
  const slip = SLIPS.find(([pattern]) => pattern.test(line))
  if (slip) refuse('yaml-syntax', placeIn(source, offset), slip[1], slip[2])
  const fix = say`Check the indentation and quotes here and just above. Each key, or ${'- '} entry, starts at the margin, and text with ${': '} needs quotes.`
  refuse('yaml-syntax', placeIn(source, offset), say`This is not valid YAML: ${message}.`, fix)
}

function refuseTokens(place: Place): never {
  const message = say`One key or entry has more than the limit of ${MAX_KEY_TOKENS} values and punctuation marks.`
  refuse('limit', place, message, say`Split it. A plan can have at most ${MAX_JOBS} jobs.`)
}

/** Feeds the parser by hand, to stop at a limit before the tree fills the heap. */
function tokens(source: Source, lines: LineCounter): CST.Token[] {
  const documents: CST.Token[] = []
  const parser = new Parser(lines.addNewLine)
  let keyTokens = 0
  lines.addNewLine(0)
  forEachLexeme(source.text, (lexeme, fault) => {
    if (fault) refuse('yaml-syntax', placeIn(source, parser.offset), ...LEXEME_FAULTS[fault])
    for (const token of parser.next(lexeme)) documents.push(token)
    // The first two on the stack are the document and its top-level collection.
    const depth = parser.stack.length - 2
    if (depth > MAX_NESTING) refuseNesting(placeIn(source, parser.offset))
    if (depth <= 0) keyTokens = 0
    else if (lexeme.charCodeAt(0) > SPACE && lexeme[0] !== '#' && ++keyTokens > MAX_KEY_TOKENS)
      refuseTokens(placeIn(source, parser.offset))
  })
  return [...documents, ...parser.end()]
}

export function parseTree(source: Source, isChangelog = false): Tree {
  checkLines(source, isChangelog)
  const lines = new LineCounter()
  const placeAt: Tree['placeAt'] = (offset) => ({
    file: source.file,
    line: source.line + lines.linePos(offset).line - 1,
  })
  let root: ParsedNode | null = null
  for (const { contents, errors } of new Composer(OPTIONS).compose(tokens(source, lines), true, source.text.length)) {
    if (errors[0]) refuseSyntax(source, errors[0])
    if (!contents || contents.range[0] === contents.range[1]) continue
    if (root) {
      const fix = say`Delete the ${'---'} or ${'...'} line above it.`
      refuse('yaml-syntax', placeAt(contents.range[0]), 'A second YAML document starts here.', fix)
    }
    root = contents
  }
  return { root, placeAt, commentAt: (offset) => /^[ \t]*#([^\n]*)/.exec(source.text.slice(offset))?.[1] }
}

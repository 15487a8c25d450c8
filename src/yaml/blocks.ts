// Cuts a file at its top-level keys or entries, so that only the blocks that matter get parsed.
// It is safe because yaml lets nothing continue at the margin: a line there starts a new block or is an error.
import type { Source } from './syntax.js'

export type PartKind = 'keys' | 'entries'

export interface Block extends Source {
  /** The key; empty for an entry. */
  name: string
}

const KEY = /^(?:(\w[\w.+/@-]*)|"([^"\\]*)"|'([^']*)') *:(?: |$)/
const ENTRY = /^-(?: |$)/
const AT_MARGIN = /\n[^ \n]/g
const NAME = /(?<![^\s[{,:?][&*])[^ \t\n,[\]{}]+/y
// Lines that may fall outside every block must hold nothing that a parse would refuse: no tab before, no NUL within.
const BLANK = /^ *(?:#[^\0]*)?$/
const DOCUMENT_START = /^---(?: +#[^\0]*| *)$/
const DOCUMENT_END = /^\.\.\.(?: +#[^\0]*| *)$/

/** indexOf skips through megabytes many times faster than a regular expression. */
function namesAfter(sign: '&' | '*', text: string): Set<string> {
  const names = new Set<string>()
  for (let at = text.indexOf(sign); at >= 0; ) {
    NAME.lastIndex = at + 1
    const name = NAME.exec(text)?.[0] ?? ''
    if (name) names.add(name)
    at = text.indexOf(sign, at + 1 + name.length)
  }
  return names
}

/** Errs towards yes. An `&` in prose counts only if a `*` with the same word exists too. */
function usesAliases(text: string): boolean {
  const anchors = namesAfter('&', text)
  return anchors.size > 0 && [...namesAfter('*', text)].some((name) => anchors.has(name))
}

function nameOf(line: string, kind: PartKind): string | undefined {
  if (kind === 'entries') return ENTRY.test(line) ? '' : undefined
  const match = KEY.exec(line)
  return match ? (match[1] ?? match[2] ?? match[3]) : undefined
}

/** The blocks of a file, or nothing if only a whole parse can tell what it means. */
export function cut({ file, text, line: firstLine }: Source, kind: PartKind): Block[] | undefined {
  if (usesAliases(text)) return undefined
  const starts: { name: string; line: number; offset: number }[] = []
  let state: 'before' | 'started' | 'inside' | 'ended' = 'before'
  let end = text.length
  let [line, counted] = [firstLine, 0]
  for (let offset = 0, next = 0; offset < text.length; offset = next) {
    if (state === 'inside') {
      // Nearly all lines are indented. A regular expression passes over them faster than a loop that is not yet compiled.
      AT_MARGIN.lastIndex = offset - 1
      if (!AT_MARGIN.test(text)) break
      offset = AT_MARGIN.lastIndex - 1
    }
    next = text.indexOf('\n', offset) + 1 || text.length + 1
    const content = text.slice(offset, next - 1)
    if (BLANK.test(content)) continue
    const name = state === 'ended' ? undefined : nameOf(content, kind)
    if (name !== undefined) {
      line += text.slice(counted, offset).split('\n').length - 1
      counted = offset
      starts.push({ name, line, offset })
      state = 'inside'
    } else if (state === 'before' && DOCUMENT_START.test(content)) state = 'started'
    else if (state === 'inside' && DOCUMENT_END.test(content)) {
      end = offset
      state = 'ended'
    } else return undefined
  }
  return starts.map(({ name, line, offset }, index) => ({
    file,
    name,
    line,
    text: text.slice(offset, starts[index + 1]?.offset ?? end),
  }))
}

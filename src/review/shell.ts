// Splits a shell script into commands and words. It never runs one, and need not follow every turn of bash.

export interface Word {
  /** Without its outer quotes. */
  text: string
  startsLine: boolean
}

export interface Command {
  /** From its name on: `if`, `then` and the like are left out. */
  words: Word[]
  /** Whether its output goes to a file or a program, and not to a log. */
  isSaved: boolean
}

const HEREDOC = /(?<!<)<<-?[ \t]*\\?["']?([A-Za-z_]\w*)/
const SAVES = /^(?:>(?!&)|\|(?!\|))(?!.*(?:(?<![a-z])logs?(?:file)?(?![a-z])|\/dev\/))/i
const KEYWORDS = ['if', 'elif', 'then', 'else', 'while', 'until', 'do', '!', '{']
const SEPARATORS = '\n;|&()<>'
const CLOSERS: Record<string, string> = { '(': ')', '{': '}' }
const LONGEST_REDIRECTION = 100

/** The script, and each line of a here-document apart, since prose there would unbalance the quotes. */
export function passages(script: string): string[] {
  const lines = script.split('\n').filter((line) => !line.trimStart().startsWith('#'))
  const lastLineOf = new Map(lines.map((line, index) => [line.trim(), index]))
  const code: string[] = []
  const documents: string[] = []
  let terminator: string | undefined
  for (const [index, line] of lines.entries()) {
    if (terminator === undefined) {
      code.push(line)
      const name = HEREDOC.exec(line.replace(/\s#.*/s, ''))?.[1]
      if (name && (lastLineOf.get(name) ?? -1) > index) terminator = name
    } else if (line.trim() === terminator) terminator = undefined
    else documents.push(line.replace(/\\\\$/, '\\'))
  }
  return [code.join('\n'), ...documents.join('\n').split(/(?<!\\)\n/)]
}

/** Splits at blanks and separators that stand outside quotes, arrays and `$(…)`, and drops comments. */
export function* commands(text: string): Generator<Command> {
  const open: string[] = []
  let words: Word[] = []
  let word: Word | undefined
  let startsLine = true
  const append = (letters: string): void => {
    if (!word) {
      word = { text: '', startsLine }
      words.push(word)
    }
    word.text += letters
    startsLine = false
  }
  const command = (rest: string): Command => {
    const start = words.findIndex(({ text }) => !KEYWORDS.includes(text))
    return { words: words.slice(start), isSaved: SAVES.test(rest) }
  }
  for (let index = 0; index < text.length; index++) {
    const [last = '', letter, next = '', closer] = [
      text[index - 1],
      text[index] as string,
      text[index + 1],
      open.at(-1),
    ]
    if (letter === closer) {
      open.pop()
      append(open.length === 0 && '"\''.includes(letter) ? '' : letter)
    } else if (closer === "'") append(letter)
    else if (letter === '\\') {
      index++
      if (next === '\n' && !closer) startsLine = true
      // What stands in brackets is split again, and needs its escapes then.
      else append(next === '"' && open.length <= Number(closer === '"') ? next : letter + next)
    } else if (letter === '$' && CLOSERS[next]) {
      open.push(CLOSERS[next])
      append(letter + text[++index])
    } else if (letter === '"' || (letter === "'" && closer !== '"')) {
      append(open.length === 0 ? '' : letter)
      open.push(letter)
    } else if (letter === '(' && (closer ? closer === ')' : last === '=')) {
      open.push(')')
      append(letter)
    } else if (letter === '#' && (closer ? closer === ')' && /[\s(;]/.test(last) : !word)) {
      index = (text.indexOf('\n', index) + 1 || text.length + 1) - 2
    } else if (closer) append(letter)
    else if (letter === ' ' || letter === '\t') word = undefined
    else if (SEPARATORS.includes(letter)) {
      // The 2 of `2>` is no value.
      if (letter === '>' && /^\d$/.test(word?.text ?? '')) words.pop()
      if (words.length > 0) yield command(text.slice(index, index + LONGEST_REDIRECTION))
      word = undefined
      words = []
    } else append(letter)
  }
  yield command('')
}

// Building blocks for GitHub's Markdown: tables, folded sections, links, and ways to stay within a size limit.
// Text is "safe" if it is our own words, or has been quoted so that GitHub cannot read it as markup.

import { code, escapeInvisible } from '../findings/text.js'

/** How long a text may be, and where readers find what had to be left out. */
export interface SizeLimit {
  /** In bytes. */
  limit: number
  /** Safe text that follows "They are in", such as "the job summary". */
  restIn: string
}

/** The position between a backslash and a pipe. */
const BETWEEN_BACKSLASH_AND_PIPE = /(?<=\\)(?=\|)/
/** Any character but an ASCII letter, a digit, a space, or one of `_ . / -`. */
const NEEDS_HTML_ESCAPE = /[^\w ./-]/gu
/** An http(s) address without a query, spaces or brackets, such as `https://github.com/o/r/actions/runs/1`. */
const PLAIN_URL = /^https?:\/\/[\w.:/-]+$/

/**
 * Quotes untrusted text for a table cell. A pipe ends the cell even inside a code span, so it is escaped.
 * Renderers disagree on an escaped pipe that follows a backslash, so the text is split into two spans there.
 */
export function quoteForTableCell(text: string): string {
  return text
    .split(BETWEEN_BACKSLASH_AND_PIPE)
    .map((piece) => code(piece).replaceAll('|', '\\|'))
    .join('<wbr>')
}

/** Quotes untrusted text for a `<summary>`, where Markdown is not read and so a code span would not work. */
export function quoteAsHtmlCode(text: string): string {
  const escaped = escapeInvisible(text).replace(NEEDS_HTML_ESCAPE, (character) => `&#${character.codePointAt(0)};`)
  return `<code>${escaped}</code>`
}

/** The cells must be safe. The first column is aligned left, and `align` centres (`:-:`) or right-aligns the rest. */
export function markdownTable(header: string[], rows: string[][], align: ':-:' | '--:'): string {
  const alignments = header.map((_, column) => (column === 0 ? ':--' : align))
  return [header, alignments, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** A section that shows only its summary until the reader opens it. */
export const foldedSection = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`

/** Joins texts with blank lines, and skips those that are empty or absent. */
export const joinParagraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n\n')

/** A text's size in bytes. Staying within a limit in bytes is right whether GitHub counts bytes or characters. */
export const countBytes = (text: string): number => Buffer.byteLength(text)

export const bulletList = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n')

/** `text` must be safe. It is returned without a link if the address has characters that could break out of one. */
export const markdownLink = (text: string, url: string): string => (PLAIN_URL.test(url) ? `[${text}](${url})` : text)

/** Tries ever shorter renderings of one thing, and returns the first that fits. If none does, returns the last. */
export function renderFirstThatFits(maxBytes: number, renderings: (() => string)[]): string {
  let text = ''
  for (const render of renderings) {
    text = render()
    if (countBytes(text) <= maxBytes) break
  }
  return text
}

/** Renders items from the start of the list for as long as they fit, allowing for a blank line after each. */
export function renderAsManyAsFit<T>(items: T[], render: (item: T) => string, maxBytes: number): string[] {
  const texts: string[] = []
  let bytesLeft = maxBytes
  for (const item of items) {
    const text = render(item)
    bytesLeft -= countBytes(`${text}\n\n`)
    if (bytesLeft < 0) break
    texts.push(text)
  }
  return texts
}

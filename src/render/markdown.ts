// The places where a code span alone does not keep text as text.
import { code, visible } from '../findings/text.js'

/** A table ends a cell at `|` even inside a code span. Renderers disagree on `\\|`, so the span is split there. */
export const cellCode = (text: string): string =>
  text
    .split(/(?<=\\)(?=\|)/)
    .map((piece) => code(piece).replaceAll('|', '\\|'))
    .join('<wbr>')

/** For `<summary>`, inside which Markdown is not read. */
export const htmlCode = (text: string): string =>
  `<code>${visible(text).replace(/[^\w ./-]/gu, (letter) => `&#${letter.codePointAt(0)};`)}</code>`

/** Cells must already be safe. The first column is aligned left. */
export function table(header: string[], rows: string[][], align: ':-:' | '--:'): string {
  const rule = header.map((_, index) => (index === 0 ? ':--' : align))
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

export const folded = (summary: string, body: string): string =>
  `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`

export const paragraphs = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n\n')

/** In bytes, which is safe whether GitHub counts those or characters. */
export const sizeOf = (text: string): number => Buffer.byteLength(text)

export const bullets = (lines: string[]): string => lines.map((line) => `- ${line}`).join('\n')

/** `words` must be safe. An address that is not plain gives no link. */
export const link = (words: string, url: string): string =>
  /^https?:\/\/[\w.:/-]+$/.test(url) ? `[${words}](${url})` : words

/** The first of these forms that fits, else the last. */
export function firstThatFits(room: number, forms: (() => string)[]): string {
  let text = ''
  for (const form of forms) {
    text = form()
    if (sizeOf(text) <= room) break
  }
  return text
}

/** The texts of the first items, as many as fit with a blank line after each. */
export function fitting<T>(items: T[], write: (item: T) => string, room: number): string[] {
  const texts: string[] = []
  let left = room
  for (const item of items) {
    const text = write(item)
    left -= sizeOf(text) + 2
    if (left < 0) break
    texts.push(text)
  }
  return texts
}

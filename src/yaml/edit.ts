// Changes single values in a YAML file, and leaves every other byte as it is: comments, quotes and line ends.

import type { Scalar } from 'yaml'

/** Offsets are those of the text that was parsed, which has LF line ends and no byte order mark. */
export interface TextEdit {
  start: number
  end: number
  text: string
}

/** Applies edits to a file's exact text. New lines get the file's line ends. */
export function applyEdits(fileText: string, edits: TextEdit[]): string {
  const lineEnd = /\r\n|\r|\n/.exec(fileText)?.[0] ?? '\n'
  let parsedOffset = 0
  let fileOffset = fileText.startsWith('\ufeff') ? 1 : 0
  const advanceTo = (offset: number): number => {
    for (; parsedOffset < offset; parsedOffset++) fileOffset += fileText.startsWith('\r\n', fileOffset) ? 2 : 1
    return fileOffset
  }

  let result = ''
  let keptFrom = 0
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start)) {
    result += fileText.slice(keptFrom, advanceTo(start)) + text.replaceAll('\n', lineEnd)
    keptFrom = advanceTo(end)
  }
  return result + fileText.slice(keptFrom)
}

/** Gives a scalar another value, between the quotes that it has. The value must be one that needs no escapes. */
export function replaceScalar(parsedText: string, scalar: Scalar, value: string): TextEdit {
  const [start = 0, end = 0] = scalar.range ?? []
  const oldValue = String(scalar.value).trim()
  const offset = parsedText.slice(start, end).lastIndexOf(oldValue)
  // The old value is written with escapes, or over several lines.
  if (offset < 0) return { start, end, text: JSON.stringify(value) }
  return { start: start + offset, end: start + offset + oldValue.length, text: value }
}

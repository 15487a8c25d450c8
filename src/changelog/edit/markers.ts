// Splits a changelog that holds git's conflict markers into the two versions that are in conflict.

import { asFindings, Refusal, refuse } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Source } from '../../yaml/syntax.js'
import { type RawChangelog, readRawChangelog } from './raw-entries.js'

/** The two sides of a conflict, by git's names: `ours` is above the `=======`, and `theirs` below it. */
export interface ConflictSides {
  ours: RawChangelog
  theirs: RawChangelog
}

/** Where a line is: outside any conflict, or in one of a conflict's sections. */
type Section = 'outside' | 'ours' | 'ancestor' | 'theirs'

interface SectionLine {
  text: string
  line: number
  section: Section
}

/** `<<<<<<< HEAD`, `||||||| base`, `=======` or `>>>>>>> main`. Git can be set to write longer ones. */
const CONFLICT_MARKER = /^(?:([<|>])\1{6,}(?: |$)|={7,} *$)/

/** For each section, the first characters of the markers that may end it, and the section that each one starts. */
const NEXT_SECTION: Record<Section, Record<string, Section>> = {
  outside: { '<': 'ours' },
  ours: { '|': 'ancestor', '=': 'theirs' },
  ancestor: { '=': 'theirs' },
  theirs: { '>': 'outside' },
}

const isConflictMarker = (line: string): boolean => CONFLICT_MARKER.test(line)

export const hasMarkers = (text: string): boolean => text.split('\n').some(isConflictMarker)

/** The text as deleting its markers leaves it. Blank lines go too, since a marker may be cleared and its line left. */
export function withoutMarkers(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !isConflictMarker(line))
  return lines.join('\n')
}

function refuseMissingMarkers(file: string, line: number): never {
  const message = 'Some markers of this conflict are missing, so its sides cannot be told apart.'
  const fix = say`Bring them back with ${`git checkout --merge ${file}`}, which drops your edits to it, or resolve the rest by hand.`
  refuse('conflict-marker', { file, line }, message, fix)
}

/** Every line but the markers, with the section that it is in. */
function assignSections(source: Source): SectionLine[] {
  const lines: SectionLine[] = []
  let section: Section = 'outside'
  let lastMarkerLine = 1
  for (const [index, text] of source.text.split('\n').entries()) {
    const line = index + 1
    if (isConflictMarker(text)) {
      section = NEXT_SECTION[section][text.charAt(0)] ?? refuseMissingMarkers(source.file, line)
      lastMarkerLine = line
    } else {
      lines.push({ text, line, section })
    }
  }
  if (section !== 'outside') refuseMissingMarkers(source.file, lastMarkerLine)
  return lines
}

/** Reads one side. Its entries and errors get the line numbers of the file with the markers, which the user sees. */
function readSide(file: string, allLines: SectionLine[], side: keyof ConflictSides): RawChangelog {
  const lines = allLines.filter(({ section }) => section === 'outside' || section === side)
  const toFileLine = (sideLine = 1): number => lines[sideLine - 1]?.line ?? sideLine
  const withFileLines = <T>(read: () => T): T => {
    try {
      return read()
    } catch (thrown) {
      throw new Refusal(asFindings(thrown).map((error) => ({ ...error, line: toFileLine(error.line) })))
    }
  }
  const sideText = lines.map(({ text }) => text).join('\n')
  const typed = withFileLines(() => readRawChangelog({ file, line: 1, text: sideText }))
  const entries = typed.entries.map(({ part, text, above }) => ({
    text,
    above: above.map((comment) => ({ ...comment, line: toFileLine(comment.line) })),
    part: { file, name: '', line: toFileLine(part.line), read: () => withFileLines(() => part.read()) },
  }))
  return { ...typed, entries }
}

/** Refuses a text whose markers are incomplete or out of order. */
export function splitConflict(source: Source): ConflictSides {
  const lines = assignSections(source)
  return { ours: readSide(source.file, lines, 'ours'), theirs: readSide(source.file, lines, 'theirs') }
}

// A comment must show its news on one screen. So each of its sections has a short open part, and the rest is folded
// and goes below the open parts of all sections.

import { count } from '../findings/text.js'
import { foldedSection, joinParagraphs, renderAsManyAsFit } from './markdown.js'

export interface Section {
  open: string
  folded: string
  /** Such a section goes before the others. */
  isBadNews: boolean
}

export interface ListLimits {
  /** How many lines stay in plain view. */
  maxOpenLines: number
  maxBytes: number
}

/** Room for the fold's markup, and for the note on what did not fit. */
const RESERVED_BYTES = 200

/** A line for each item, of which the first few are open. `noun` names one item, as in "3 more keys". */
export function renderFoldedList<T>(
  items: T[],
  renderLine: (item: T) => string,
  noun: string,
  { maxOpenLines, maxBytes }: ListLimits,
): Pick<Section, 'open' | 'folded'> {
  const lines = renderAsManyAsFit(items, renderLine, maxBytes - RESERVED_BYTES)
  const openLines = lines.slice(0, maxOpenLines)
  const rest = joinParagraphs(
    lines.slice(maxOpenLines).join('\n'),
    lines.length < items.length && `${count(items.length - lines.length, noun)} did not fit.`,
  )
  const folded = rest && foldedSection(count(items.length - openLines.length, `more ${noun}`), rest)
  return { open: openLines.join('\n'), folded }
}

/** The open parts with the bad news first, then `footer`, then the folded parts. */
export function joinSections(sections: Section[], footer = ''): string {
  const ordered = sections.toSorted((a, b) => Number(b.isBadNews) - Number(a.isBadNews))
  return joinParagraphs(...ordered.map(({ open }) => open), footer, ...ordered.map(({ folded }) => folded))
}

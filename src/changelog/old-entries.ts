// The changelog is append-only: an old entry, one that the base has, may change only in its link.
// These helpers decide whether an old entry was lost, and report it.

import { type Finding, finding } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Part } from '../yaml/parts.js'
import { canonicalEntry } from './canonical-entry.js'
import { keysAndWords } from './entry-pairs.js'

/** Matches `.../pull/123`, but not the placeholder `.../pull/XXX`. */
const NUMBERED_LINK = /\/pull\/\d/

/** The finding for an old entry that was edited into `edited`, or else removed. */
export function reportChangedEntry(old: Part, edited: Part | undefined, headFile: string): Finding {
  const { keys } = keysAndWords(old)
  const forKeys = keys.length > 0 ? say` for ${keys}` : ''
  const subject = `The old entry${forKeys} on line ${old.line} of the base's ${say`${old.file}`}`
  const message = edited ? `${subject} was edited, and so counts as new.` : `${subject} was removed.`
  const fix = say`Restore it, and add a new entry instead. Only an old entry's ${'pr-link'} may change.`
  // Reformatting the file, or overwriting it with an old copy, does the same to many entries.
  const cause = edited ? 'edited' : 'removed'
  return finding('old-entry-changed', { file: headFile, line: edited?.line ?? old.line }, message, fix, { cause })
}

/**
 * The removed entries of which the head has no duplicate. Removing a duplicate loses nothing, unless it links to a
 * pull request that the remaining copy does not.
 */
export function listLostEntries(removed: Part[], head: Part[]): Part[] {
  // For speed: what follows parses the whole changelog.
  if (removed.length === 0) return []
  const linksByContent = new Map<string, Set<string>>()
  for (const part of head) {
    try {
      const { content, link } = canonicalEntry(part)
      const links = linksByContent.get(content) ?? new Set()
      linksByContent.set(content, links.add(link))
    } catch {
      // An entry that does not parse is not a duplicate of anything.
    }
  }
  return removed.filter((part) => {
    const { content, link } = canonicalEntry(part)
    const links = linksByContent.get(content)
    return links === undefined || (NUMBERED_LINK.test(link) && !links.has(link))
  })
}

// The base's changelog entries that name a key. A new entry on the base means that the key's older results are out of
// date, so these are part of what a job's id covers.

import { canonicalEntry } from '../changelog/canonical-entry.js'
import { keysAndWords } from '../changelog/entry-pairs.js'
import { rethrowUnlessInvalidInput } from '../findings/finding.js'
import { compileWildcardPattern } from '../keys/patterns.js'
import type { Change } from '../plan/change.js'
import { readSource } from '../project/source.js'
import { memoize, sha256 } from '../values.js'
import { type Part, splitIntoParts } from '../yaml/parts.js'

/** With more keys than this, parsing every entry is quicker than searching each entry's text for each key. */
const MAX_KEYS_TO_SEARCH_FOR = 20

/** Returns a function that gives, for one of `keys`, a hash of the entries that name it, without their links. */
export async function readBaseEntries(
  { comparison, baseLocations }: Change,
  keys: string[],
): Promise<(key: string) => string> {
  // For a job with no key, or a changelog that does not parse, any edit of the file counts.
  const wholeFile = comparison.base.fileAt(baseLocations.changelog)?.id ?? ''
  try {
    const source = await readSource(comparison.base, baseLocations.changelog)
    // A pattern or an escape can name a key without spelling it out.
    const mayNameAKey = ({ text }: Part): boolean =>
      text === undefined ||
      keys.length > MAX_KEYS_TO_SEARCH_FOR ||
      /[*?\\]/.test(text) ||
      keys.some((key) => text.includes(key))
    const entries = (source ? splitIntoParts(source, 'entries') : [])
      .filter(mayNameAKey)
      .map((part) => ({ part, patterns: keysAndWords(part).keys }))
    const wildcardMatcher = memoize((pattern: string) =>
      /[*?]/.test(pattern) ? compileWildcardPattern(pattern) : undefined,
    )
    return memoize((key: string) => {
      if (!key) return wholeFile
      const naming = entries.filter(({ patterns }) =>
        patterns.some((pattern) => pattern === key || wildcardMatcher(pattern)?.(key)),
      )
      return sha256(
        naming
          .map(({ part }) => canonicalEntry(part).content)
          .sort()
          .join('\n'),
      )
    })
  } catch (thrown) {
    rethrowUnlessInvalidInput(thrown)
    return () => wholeFile
  }
}

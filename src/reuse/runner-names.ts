// Finds runners' names in the names of artifacts. InferenceX names a result after its runner, and not after its job.

import { distinct } from '../values.js'

const WORD_CHARACTER = /[\p{L}\d]/u

/**
 * Returns a function that lists which of `runners` a text holds, with no letter or digit next to them. So `node_1` is
 * not found in `node_12`. Nor is a name found within a longer one: `gpu_1` is another runner than `big-gpu_1`.
 */
export function createRunnerFinder(runners: string[]): (text: string) => string[] {
  const known = new Set(runners)
  // Names have few different lengths, so trying each length is much quicker than trying each name.
  const lengths = distinct(runners.map(({ length }) => length)).sort((a, b) => b - a)
  return (text) => {
    const isWordCharacterAt = (index: number): boolean => WORD_CHARACTER.test(text[index] ?? '')
    const found: string[] = []
    let endOfLastFound = 0
    for (let start = 0; start < text.length; start++) {
      if (isWordCharacterAt(start - 1)) continue
      for (const length of lengths) {
        const end = start + length
        if (end <= endOfLastFound || end > text.length || isWordCharacterAt(end)) continue
        if (!known.has(text.slice(start, end))) continue
        found.push(text.slice(start, end))
        endOfLastFound = end
      }
    }
    return found
  }
}

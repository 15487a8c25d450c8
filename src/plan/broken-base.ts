// Handles master files that do not parse at the base. Nobody knows what they held, so a change that
// repairs one must not make all of its keys look new, and start jobs for them.

import { basename } from 'node:path/posix'
import { type Finding, finding } from '../findings/finding.js'
import type { Catalogue } from '../keys/catalogue.js'

export interface BrokenMasters {
  /** Whether the key's config at the base is unknown, because it is or may be in a broken file. */
  hidesKey(key: string): boolean
  /** One for each broken file. */
  findings: Finding[]
}

/** Splits YAML that does not parse into possible key names: `"my-key": {tp: 8}` gives `my-key`, `tp` and `8}`. */
const WORD_SEPARATOR = /["']?\s*:(?:\s|$)|[\s"'{,]+/

/** `effect` completes the sentence "The file does not parse at the base, so …". */
export function brokenBaseFinding(file: string, cause: Finding, effect: string, fix: string): Finding {
  const message = `The file does not parse at the base, so ${effect}. ${cause.message}`
  return finding('broken-base', { file, line: 1 }, message, fix)
}

/** `syntaxErrors` are those that were found at the base. */
export function findBrokenMasters(base: Catalogue, head: Catalogue, syntaxErrors: Finding[]): BrokenMasters {
  const findings: Finding[] = []
  // Without their folders, since the change may also move the file.
  const brokenFileNames = new Set<string>()
  const wordsInBrokenFiles = new Set<string>()
  for (const { file, text = '' } of base.masters.files) {
    const cause = syntaxErrors.find((error) => error.file === file)
    if (!cause) continue
    const fix = 'Name the keys to run in a changelog entry.'
    findings.push(brokenBaseFinding(file, cause, 'none of its keys counts as changed', fix))
    brokenFileNames.add(basename(file))
    for (const word of text.split(WORD_SEPARATOR)) wordsInBrokenFiles.add(word)
  }

  const hidesKey = (key: string): boolean => {
    const baseParts = base.masters.keys.get(key) ?? []
    const headParts = head.masters.keys.get(key) ?? []
    if ([...baseParts, ...headParts].some(({ file }) => brokenFileNames.has(basename(file)))) return true
    // The key may have moved out of a broken file, or that file may have been renamed.
    return baseParts.length === 0 && wordsInBrokenFiles.has(key)
  }
  return { hidesKey, findings }
}

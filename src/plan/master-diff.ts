// Finds the config keys whose points differ between the base and the head. An edit that leaves the points alone,
// such as a comment or a reordering, is no change. For speed, only keys whose text differs are parsed.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import { enforceJsonSizeLimit } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import { subtractPoints } from '../keys/points.js'
import type { Recipe } from '../keys/recipe.js'
import { canonicalJson, distinct } from '../values.js'
import type { Part } from '../yaml/parts.js'
import { findBrokenMasters } from './broken-base.js'
import { compareRunners } from './runners-diff.js'

export interface KeyDiff {
  key: string
  status: 'added' | 'removed' | 'modified'
  /** The key's recipes at the base and at the head. Empty on a side where it is absent or has errors. */
  before: Recipe[]
  after: Recipe[]
  /** The points that only the head has. An altered point is both gained and lost. */
  gained: Recipe[]
  /** The points that only the base has. */
  lost: Recipe[]
}

export interface MasterDiff {
  /** The changed keys in the master files' order, then the removed keys. */
  keys: Map<string, KeyDiff>
  /** A key's recipes at the base, whether or not it changed. */
  recipesAtBase(key: string): Recipe[]
  /** Labels that `runners.yaml` had at the base, and no longer has. */
  lostLabels: string[]
  findings: Finding[]
}

/** The blocks of YAML that define a key. There is more than one only if the key is defined twice by mistake. */
function listDefinitions(catalogue: Catalogue, key: string): Part[] {
  return catalogue.masters.keys.get(key) ?? []
}

function listSyntaxErrors(part: Part): Finding[] {
  try {
    part.read()
    return []
  } catch (thrown) {
    return findingsOrRethrow(thrown)
  }
}

function hasSameText(a: Part, b: Part): boolean {
  return a === b || (a.text !== undefined && a.text === b.text)
}

/** Includes the number of repeated fields, since repeating one is an error even if the value stays the same. */
function serializeValue(part: Part): string {
  const { value, duplicateFields } = part.read()
  return canonicalJson([value, duplicateFields.length])
}

function hasSameValue(a: Part, b: Part): boolean {
  if (hasSameText(a, b)) return true
  if (listSyntaxErrors(a).length > 0 || listSyntaxErrors(b).length > 0) return false
  return serializeValue(a) === serializeValue(b)
}

function isDefinedAlike(
  key: string,
  base: Catalogue,
  head: Catalogue,
  isEqual: (a: Part, b: Part) => boolean,
): boolean {
  const baseParts = listDefinitions(base, key)
  const headParts = listDefinitions(head, key)
  if (baseParts.length !== headParts.length) return false
  return baseParts.every((part, index) => isEqual(part, headParts[index] as Part))
}

/** The extra fields or values that the base's settings declared, and the head's no longer do. */
function listDroppedNames(base: Record<string, string[]>, head: Record<string, string[]>): string[] {
  return Object.entries(base).flatMap(([place, names]) => names.filter((name) => !head[place]?.includes(name)))
}

/** Keys that an edit to the runners file or to the settings may affect, though their own text is unchanged. */
function listIndirectlyAffectedKeys(base: Catalogue, head: Catalogue, hasRunnersChanged: boolean): string[] {
  const words = [
    ...listDroppedNames(base.settings.extraFields, head.settings.extraFields),
    ...listDroppedNames(base.settings.extraValues, head.settings.extraValues),
  ]
  if (hasRunnersChanged) words.push('dram-utilization')
  if (words.length === 0) return []
  // Searching the text avoids parsing every key.
  const keys = head.filterKeysByText((text) => words.some((word) => text.includes(word)))
  // A key with errors on both sides was broken before, and is not this change's to fix.
  return keys.filter((key) => base.expand(key).config || head.expand(key).config)
}

function getStatus(key: string, base: Catalogue, head: Catalogue): KeyDiff['status'] {
  if (!base.masters.keys.has(key)) return 'added'
  return head.masters.keys.has(key) ? 'modified' : 'removed'
}

/** Leaves out a key that is valid and has the same points on both sides. */
function diffPoints(keys: string[], base: Catalogue, head: Catalogue): Map<string, KeyDiff> {
  // Comparing takes memory for every point, so refuse oversized keys first.
  for (const catalogue of [base, head]) {
    const recipes = keys.flatMap((key) => catalogue.expand(key).recipes)
    enforceJsonSizeLimit(recipes, () => 1)
  }
  const diffs = new Map<string, KeyDiff>()
  for (const key of keys) {
    const before = base.expand(key).recipes
    const after = head.expand(key).recipes
    const gained = subtractPoints(after, before)
    const lost = subtractPoints(before, after)
    const isUnchanged = after.length > 0 && gained.length === 0 && lost.length === 0
    if (!isUnchanged) diffs.set(key, { key, status: getStatus(key, base, head), before, after, gained, lost })
  }
  return diffs
}

/** The findings cover only what the change touches, so that an old error in another key blocks nobody. */
export function compareKeys(baseAsWritten: Catalogue, head: Catalogue): MasterDiff {
  const runners = compareRunners(baseAsWritten.runners, head.runners)
  const { revision, locations, settings, masters } = baseAsWritten
  const base = new Catalogue(revision, locations, settings, masters, runners.baseRunners)

  // While a file of the head does not parse, a key that seems to be removed may well be in it.
  const allKeys = head.fileErrors.length > 0 ? distinct(head.keys) : distinct([...head.keys, ...base.keys])
  const editedKeys = allKeys.filter((key) => !isDefinedAlike(key, base, head, hasSameText))
  const baseSyntaxErrors = editedKeys.flatMap((key) => listDefinitions(base, key).flatMap(listSyntaxErrors))
  const broken = findBrokenMasters(base, head, [...base.fileErrors, ...baseSyntaxErrors])

  const affected = new Set([
    ...editedKeys.filter((key) => !isDefinedAlike(key, base, head, hasSameValue)),
    ...listIndirectlyAffectedKeys(base, head, runners.mayChangeKeys),
  ])
  const affectedKeys = allKeys.filter((key) => affected.has(key))
  const comparableKeys = affectedKeys.filter((key) => !broken.hidesKey(key))
  // If a base file could not even be split into keys, all its keys look new. Their old errors are not this change's.
  const keysToCheck = affectedKeys.filter((key) => !broken.hidesKey(key) || base.masters.keys.has(key))
  const headSyntaxErrors = editedKeys.flatMap((key) => {
    const errors = listDefinitions(head, key).flatMap(listSyntaxErrors)
    return errors.map((error) => ({ ...error, key }))
  })

  return {
    keys: diffPoints(comparableKeys, base, head),
    lostLabels: runners.lostLabels,
    // A key whose base is unknown counts as unchanged.
    recipesAtBase: (key) => (broken.hidesKey(key) ? head : base).expand(key).recipes,
    findings: [
      ...head.fileErrors,
      ...headSyntaxErrors,
      ...keysToCheck.flatMap((key) => head.expand(key).findings),
      ...runners.findings,
      ...broken.findings,
    ],
  }
}

// Which keys differ between two revisions, by their points. Only keys whose text differs are parsed.

import { basename } from 'node:path/posix'
import { type Finding, faultsOrRethrow, finding } from '../findings/finding.js'
import { checkVolume } from '../jobs/size.js'
import { Catalogue } from '../keys/catalogue.js'
import type { MasterFile } from '../keys/masters.js'
import { pointsBeyond } from '../keys/points.js'
import type { Recipe } from '../keys/recipe.js'
import type { Runners } from '../project/runners.js'
import { type Fault, withoutPaths } from '../project/schema.js'
import { canonicalJson, distinct } from '../values.js'
import type { Part } from '../yaml/parts.js'

export interface KeyDiff {
  key: string
  status: 'added' | 'removed' | 'modified'
  /** Empty where the key is absent or at fault. */
  before: Recipe[]
  after: Recipe[]
  gained: Recipe[]
  lost: Recipe[]
}

export interface MasterDiff {
  /** In master order, then the removed keys. */
  keys: Map<string, KeyDiff>
  /** A key's recipes at the base, whether or not it changed. */
  before(key: string): Recipe[]
  /** Labels that `runners.yaml` had at the base, and has no more. */
  lostLabels: string[]
  findings: Finding[]
}

const partsOf = (catalogue: Catalogue, key: string): Part[] => catalogue.masters.keys.get(key) ?? []

const pairwise = (a: Part[], b: Part[], same: (a: Part, b: Part) => boolean): boolean =>
  a.length === b.length && a.every((part, index) => same(part, b[index] as Part))

const sameText = (a: Part, b: Part): boolean => a === b || (a.text !== undefined && a.text === b.text)

function syntaxFaults(part: Part): Finding[] {
  try {
    part.read()
    return []
  } catch (thrown) {
    return faultsOrRethrow(thrown)
  }
}

function sameValue(a: Part, b: Part): boolean {
  const meaning = (part: Part): string => canonicalJson([part.read().value, part.read().repeats.length])
  return sameText(a, b) || ([a, b].flatMap(syntaxFaults).length === 0 && meaning(a) === meaning(b))
}

const brokenBase = (file: string, cause: Finding, effect: string, fix: string): Finding =>
  finding('broken-base', { file, line: 1 }, `The file does not parse at the base, so ${effect}. ${cause.message}`, fix)

/** Base files that do not parse. What they held is unknown, so their keys must not look new. */
function brokenMasters(
  base: Catalogue,
  head: Catalogue,
  edited: string[],
): { hides(key: string): boolean; findings: Finding[] } {
  const faults = [...base.fileFaults, ...edited.flatMap((key) => partsOf(base, key).flatMap(syntaxFaults))]
  const causeOf = ({ file }: MasterFile): Finding | undefined => faults.find((fault) => fault.file === file)
  const broken = base.masters.files.filter(causeOf)
  const names = broken.map(({ file }) => basename(file))
  // A key may have moved out of a broken file, or the file may have been renamed.
  const words = new Set(broken.flatMap(({ text = '' }) => text.split(/["']?\s*:(?:\s|$)|[\s"'{,]+/)))
  const inBroken = (key: string): boolean =>
    [...partsOf(base, key), ...partsOf(head, key)].some(({ file }) => names.includes(basename(file)))
  const fix = 'Name the keys to run in a changelog entry.'
  return {
    hides: (key) => inBroken(key) || (words.has(key) && partsOf(base, key).length === 0),
    findings: broken.map((file) =>
      brokenBase(file.file, causeOf(file) as Finding, 'none of its keys counts as changed', fix),
    ),
  }
}

const fileFault = (runners: Runners): Finding | undefined =>
  runners.faults().find(({ path }) => path.length === 0)?.finding

/** A change of hardware facts changes the points of keys that offload to DRAM. */
function compareRunners(
  base: Runners,
  head: Runners,
): { baseRunners: Runners; mayChangeKeys: boolean; findings: Finding[] } {
  const unchanged = { baseRunners: head, mayChangeKeys: false }
  if (base.text === head.text && (head.text !== undefined || !fileFault(head))) return { ...unchanged, findings: [] }
  const identity = ({ path, finding: { rule } }: Fault): string => `${rule} ${path.join()}`
  const old = new Set(
    base
      .faults()
      .filter(({ path }) => path.length > 0)
      .map(identity),
  )
  const findings = withoutPaths(head.faults().filter((fault) => !old.has(identity(fault))))
  const cause = fileFault(base)
  if (cause)
    findings.push(
      brokenBase(head.file, cause, 'it changes no key', 'Name any key whose hardware changed in a changelog entry.'),
    )
  return cause || fileFault(head) ? { ...unchanged, findings } : { baseRunners: base, mayChangeKeys: true, findings }
}

function changeOf(key: string, base: Catalogue, head: Catalogue): KeyDiff[] {
  const [before, after] = [base.expand(key).recipes, head.expand(key).recipes]
  const [gained, lost] = [pointsBeyond(after, before), pointsBeyond(before, after)]
  const status = !base.masters.keys.has(key) ? 'added' : head.masters.keys.has(key) ? 'modified' : 'removed'
  const isSame = after.length > 0 && gained.length + lost.length === 0
  return isSame ? [] : [{ key, status, before, after, gained, lost }]
}

export function compareKeys(written: Catalogue, head: Catalogue): MasterDiff {
  const runners = compareRunners(written.runners, head.runners)
  const base = new Catalogue(
    written.revision,
    written.locations,
    written.settings,
    written.masters,
    runners.baseRunners,
  )
  // The keys of a head file that does not parse are not removed; they are unknown.
  const all = distinct([...head.keys, ...(head.fileFaults.length > 0 ? [] : base.keys)])
  const edited = all.filter((key) => !pairwise(partsOf(base, key), partsOf(head, key), sameText))
  const broken = brokenMasters(base, head, edited)
  const touched = new Set(edited.filter((key) => !pairwise(partsOf(base, key), partsOf(head, key), sameValue)))

  const declared = Object.entries(head.settings.extraFields) as [keyof Catalogue['settings']['extraFields'], string[]][]
  const undeclared = declared.flatMap(([place, names]) =>
    base.settings.extraFields[place].filter((name) => !names.includes(name)),
  )
  const words = [...(runners.mayChangeKeys ? ['dram-utilization'] : []), ...undeclared]
  for (const key of words.length > 0 ? head.keysWithText((text) => words.some((word) => text.includes(word))) : []) {
    // A key that is at fault on both sides, and not edited, is somebody else's to mend.
    if (base.expand(key).config || head.expand(key).config) touched.add(key)
  }

  const keys = all.filter((key) => touched.has(key) && !broken.hides(key))
  for (const catalogue of [base, head]) {
    checkVolume(
      keys.flatMap((key) => catalogue.expand(key).recipes),
      () => 1,
    )
  }
  // In a file that was not parsed at the base every key looks new, and its old faults are not this change's.
  const checked = all.filter((key) => touched.has(key) && (!broken.hides(key) || base.masters.keys.has(key)))
  const unparsed = edited.flatMap((key) =>
    partsOf(head, key)
      .flatMap(syntaxFaults)
      .map((fault) => ({ ...fault, key })),
  )
  return {
    keys: new Map(keys.flatMap((key) => changeOf(key, base, head)).map((change) => [change.key, change])),
    lostLabels: runners.mayChangeKeys
      ? Object.keys(base.runners.labels() ?? {}).filter((label) => head.runners.lacks(label))
      : [],
    before: (key) => (broken.hides(key) ? head : base).expand(key).recipes,
    findings: [
      ...head.fileFaults,
      ...unparsed,
      ...checked.flatMap((key) => head.expand(key).findings),
      ...runners.findings,
      ...broken.findings,
    ],
  }
}

// Catches a change to the changelog that we accept and InferenceX's merge helper does not. It wants the base's exact
// bytes, then the new entries in one form, and it refuses anything else only after the sweep has used its GPU hours.

import { basename, join } from 'node:path/posix'
import { findHelperObjection, isInHelperLayout } from '../../changelog/edit/helper-form.js'
import {
  applyLinkChanges,
  type BaseChangelog,
  listLinkChanges,
  readBaseChangelog,
  rebuildChangelog,
} from '../../changelog/edit/layout.js'
import { hasPlaceholderLink, pairEntries, readRawChangelog } from '../../changelog/edit/raw-entries.js'
import { rethrowUnlessInvalidInput } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Change } from '../../plan/change.js'
import { asBuffer, createSource, decodeUtf8, normalizeLineEnds, readTextLeniently } from '../../project/source.js'
import { report, warning } from '../rule.js'

interface LayoutProblem {
  line: number
  message: string
  /** Only for what `changelog fix` cannot repair. */
  fix?: string
}

/** The part of the helper that checks the layout. Its folder differs between versions of InferenceX. */
const LAYOUT_CHECKER = 'validate_perf_changelog.py'
/** Where the helper's model of an entry is, in the versions of InferenceX that have the helper. */
const ENTRY_MODEL = 'utils/matrix_logic/validation.py'
/** The fields that every version of that model has. */
const BASIC_FIELDS = [
  'config-keys',
  'description',
  'pr-link',
  'evals-only',
  'all-evals',
  'append-only',
  'scenario-type',
]

const countLines = (text: string): number => normalizeLineEnds(text).split('\n').length

function checkFinalNewline(text: string): LayoutProblem | undefined {
  if (text === '' || text.endsWith('\n') || text.endsWith('\r')) return undefined
  return { line: countLines(text), message: 'The file does not end with a newline.' }
}

/** Checks the text that follows the base's. Lines count from the start of that text. */
function checkAddition(
  file: string,
  addition: string,
  baseEndsWithEmptyLine: boolean,
  skipsPlaceholder: boolean,
): LayoutProblem | undefined {
  const problemAt = (offset: number, message: string): LayoutProblem => ({
    line: countLines(addition.slice(0, offset)),
    message,
  })
  if (addition.includes('\r')) return problemAt(addition.indexOf('\r'), 'This line ends with a carriage return.')

  const { entries, below } = readRawChangelog(createSource(file, addition))
  const lines = addition.split('\n')
  for (const [index, entry] of entries.entries()) {
    const { line } = entry.part
    const message = findHelperObjection(entry, { skipsPlaceholder })
    if (message) return { line, message }
    const followsEmptyLine = lines[line - 2] === ''
    const isFirstInPlace = baseEndsWithEmptyLine ? line === 1 : line === 2 && followsEmptyLine
    const isInPlace = index === 0 ? isFirstInPlace : followsEmptyLine && lines[line - 3] !== ''
    if (!isInPlace) return { line, message: 'This entry does not follow the one above after exactly one empty line.' }
  }
  if (entries.length === 0 && below[0]) {
    return { line: below[0].line, message: 'This comment is new, and no entry is.', fix: 'Delete it.' }
  }
  if (addition.includes('\t')) return problemAt(addition.indexOf('\t'), 'This line holds a tab.')
  if (entries.length === 0 || addition.endsWith('\n\n')) return problemAt(-1, 'The file ends with an empty line.')
  return checkFinalNewline(addition)
}

/** For a changelog that starts with the base's bytes. The changelog is large, so only the rest is decoded and parsed. */
function checkAppendedFile(
  file: string,
  base: Buffer,
  head: Buffer,
  skipsPlaceholder: boolean,
): LayoutProblem | undefined {
  if (head.length === base.length) return undefined
  const endOfBase = base.subarray(-2).toString()
  if (!isInHelperLayout(base) || !endOfBase.endsWith('\n')) return checkFinalNewline(decodeUtf8(file, head))
  const problem = checkAddition(
    file,
    decodeUtf8(file, head.subarray(base.length)),
    endOfBase === '\n\n',
    skipsPlaceholder,
  )
  return problem && { ...problem, line: countLines(base.toString()) - 1 + problem.line }
}

/** Points at the first difference between two texts that must differ, and names it if it is invisible. */
function describeFirstDifference(baseText: string, headText: string): LayoutProblem {
  let offset = 0
  while (baseText[offset] === headText[offset]) offset++
  const differingCharacters = [baseText[offset], headText[offset]]

  let whatChanged = 'The layout or a comment'
  if (differingCharacters.includes('\ufeff')) whatChanged = 'The byte order mark'
  else if (differingCharacters.includes('\r')) whatChanged = 'A line end'
  return {
    line: countLines(headText.slice(0, offset)),
    message: `${whatChanged} has changed here, so the old entries are no longer the base's bytes.`,
  }
}

/** For a changelog that does not start with the base's bytes: parses both, to say what is wrong. */
function compareEntries(
  base: BaseChangelog,
  file: string,
  headText: string,
  hasHelper: boolean,
): LayoutProblem | undefined {
  const head = readRawChangelog(createSource(file, headText))
  const pairing = pairEntries(base.entries, head.entries)
  // This throws if an old entry was edited or removed, which other rules report.
  const fixed = rebuildChangelog(base, head, file, { restore: pairing.gone.length === 0 })

  const linkChanges = listLinkChanges(pairing)
  const relinked = linkChanges.map(([, after]) => after)
  const unlinked = relinked.find(hasPlaceholderLink)
  if (unlinked) {
    return { line: unlinked.part.line, message: "This old entry's link has become a placeholder.", fix: 'Undo that.' }
  }
  // Nothing but the helper minds the order of entries, or the bytes of the old ones.
  if (!hasHelper) return undefined

  const newEntries = new Set(pairing.added)
  const lastOldEntryLine = head.entries.findLast((entry) => !newEntries.has(entry))?.part.line ?? 0
  const misplacedEntry = pairing.added.find(({ part }) => part.line < lastOldEntryLine)
  if (misplacedEntry) return { line: misplacedEntry.part.line, message: 'This new entry is above an old one.' }

  const expectedStart = applyLinkChanges(base, linkChanges)
  // A changelog that ends with `...` or is `[]` cannot stay the start of the file.
  const oldEntriesAreIntact = headText.startsWith(expectedStart) || [expectedStart, fixed.rawText].includes(headText)
  if (!oldEntriesAreIntact && expectedStart !== `${headText}\n`) return describeFirstDifference(expectedStart, headText)

  if (relinked[0] && pairing.added.length > 0) {
    const message = "This old entry's link is corrected in a change that also adds an entry."
    return { line: relinked[0].part.line, message, fix: 'Correct the link in a pull request of its own.' }
  }
  if (relinked.length > 0 && headText.length > expectedStart.length) {
    return describeFirstDifference(expectedStart, headText)
  }
  return checkFinalNewline(headText)
}

async function findLayoutProblem(
  { comparison, catalogue, baseLocations }: Change,
  hasHelper: boolean,
): Promise<LayoutProblem | undefined> {
  const { base, head, isWorkTree } = comparison
  const file = catalogue.locations.changelog
  const [baseBytes = new Uint8Array(), headBytes] = await Promise.all([
    base.read(baseLocations.changelog),
    head.read(file),
  ])
  if (!headBytes || baseBytes === headBytes) return undefined

  const baseBuffer = asBuffer(baseBytes)
  let headBuffer = asBuffer(headBytes)
  // Git may have given the work tree CRLF line ends, which it converts back on commit.
  if (isWorkTree && headBuffer.includes('\r') && !baseBuffer.includes('\r')) {
    headBuffer = Buffer.from(normalizeLineEnds(decodeUtf8(file, headBytes)))
  }
  if (headBuffer.subarray(0, baseBuffer.length).equals(baseBuffer)) {
    // `pr-link` reports a placeholder such as `TBD`, and one finding is enough unless this one is the graver.
    const { rules } = catalogue.settings
    const skipsPlaceholder = rules['pr-link'] !== 'off' && rules['changelog-layout'] !== 'error'
    return checkAppendedFile(file, baseBuffer, headBuffer, skipsPlaceholder)
  }
  const baseChangelog = await readBaseChangelog(base, baseLocations.changelog)
  return compareEntries(baseChangelog, file, decodeUtf8(file, headBuffer), hasHelper)
}

/** Later versions of InferenceX know more fields than the helper's first, so the repository's own model decides. */
async function findUnknownField({ entries, catalogue }: Change): Promise<LayoutProblem | undefined> {
  for (const { fields, content } of entries) {
    const names = Object.keys(fields).filter((name) => !BASIC_FIELDS.includes(name))
    if (names.length === 0) continue
    const model = await readTextLeniently(catalogue.revision, join(catalogue.locations.root, ENTRY_MODEL))
    if (!model?.includes('class ChangelogEntry')) return undefined
    const unknown = names.find((name) => !model.includes(name))
    if (!unknown) continue
    const message = say`${unknown} is not a field of an entry in ${ENTRY_MODEL}.`
    return { line: content.at(unknown).line ?? 1, message, fix: 'Remove it, or add it there.' }
  }
  return undefined
}

export const changelogLayout = warning({
  name: 'changelog-layout',
  about:
    "The changelog is not the base's bytes, then the new entries in the form that InferenceX's merge helper takes.",
  except:
    'a change that only corrects links of old entries and, in a repository with no `validate_perf_changelog.py`, the order of entries and the bytes of old ones',
  async *check({ change }) {
    if (!change) return
    const hasHelper = [...change.comparison.head.files.keys()].some((path) => basename(path) === LAYOUT_CHECKER)
    let problem: LayoutProblem | undefined
    try {
      problem = (await findLayoutProblem(change, hasHelper)) ?? (await findUnknownField(change))
    } catch (thrown) {
      // Other rules report invalid content, so those findings are dropped. A failed read is thrown again.
      rethrowUnlessInvalidInput(thrown)
    }
    if (!problem) return
    const { line, message, fix = say`Run ${'sweep-matrix changelog fix'}.` } = problem
    const place = { file: change.catalogue.locations.changelog, line }
    const consequence = hasHelper
      ? "InferenceX's merge helper refuses that, after the sweep has run."
      : "This repository has no merge helper, but InferenceX's would refuse that."
    yield report(place, message, `${consequence} ${fix}`)
  },
})

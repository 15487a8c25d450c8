// Catches a changelog that is not the base's exact bytes, then the new entries, then a newline.
// InferenceX's merge helper refuses any other layout, and does so only after the sweep has used its GPU hours.

import { applyLinkFixes, type BaseChangelog, readBaseChangelog, rebuildChangelog } from '../../changelog/edit/layout.js'
import { pairEntries, readTypedChangelog } from '../../changelog/edit/typed-entries.js'
import { findingsOrRethrow } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Change } from '../../plan/change.js'
import { createSource, decodeUtf8, normalizeLineEnds } from '../../project/source.js'
import { report, warning } from '../rule.js'

interface LayoutProblem {
  line: number
  message: string
}

const LINE_FEED = 0x0a

const countLines = (text: string): number => normalizeLineEnds(text).split('\n').length

function checkFinalNewline(text: string): LayoutProblem | undefined {
  if (text === '' || text.endsWith('\n') || text.endsWith('\r')) return undefined
  return { line: countLines(text), message: 'The file does not end with a newline.' }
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
function compareEntries(base: BaseChangelog, file: string, headText: string): LayoutProblem | undefined {
  const head = readTypedChangelog(createSource(file, headText))
  const pairing = pairEntries(base.entries, head.entries)
  // This is what `changelog fix` would write. It throws if an old entry was edited or removed, which other rules report.
  const fixed = rebuildChangelog(base, head, file, { restore: pairing.gone.length === 0 })
  if (fixed.bytes === headText) return undefined

  const newEntries = new Set(pairing.added)
  const lastOldEntryLine = head.entries.findLast((entry) => !newEntries.has(entry))?.part.line ?? 0
  const misplacedEntry = pairing.added.find(({ part }) => part.line < lastOldEntryLine)
  if (misplacedEntry) return { line: misplacedEntry.part.line, message: 'This new entry is above an old one.' }

  const expectedStart = applyLinkFixes(base, pairing).bytes
  const oldEntriesAreIntact = headText.startsWith(expectedStart) || expectedStart === `${headText}\n`
  return oldEntriesAreIntact ? checkFinalNewline(headText) : describeFirstDifference(expectedStart, headText)
}

async function findLayoutProblem({ comparison, catalogue, baseLocations }: Change): Promise<LayoutProblem | undefined> {
  const { base, head, isWorkTree } = comparison
  const file = catalogue.locations.changelog
  const [baseBytes = new Uint8Array(), headBytes] = await Promise.all([
    base.read(baseLocations.changelog),
    head.read(file),
  ])
  if (!headBytes || baseBytes === headBytes) return undefined

  // Usually entries were only appended. The changelog is large, so that case is settled without parsing it.
  const startsWithBase = Buffer.compare(baseBytes, headBytes.subarray(0, baseBytes.length)) === 0
  if (startsWithBase) {
    const isUnchanged = headBytes.length === baseBytes.length
    return isUnchanged || headBytes.at(-1) === LINE_FEED ? undefined : checkFinalNewline(decodeUtf8(file, headBytes))
  }

  const baseFile = await readBaseChangelog(base, baseLocations.changelog)
  const headText = decodeUtf8(file, headBytes)
  // Git may have given the work tree CRLF line ends, which it converts back on commit.
  const ignoresLineEnds = isWorkTree && !baseFile.bytes.includes('\r')
  return compareEntries(baseFile, file, ignoresLineEnds ? normalizeLineEnds(headText) : headText)
}

export const changelogLayout = warning({
  name: 'changelog-layout',
  about: "The changelog is not the base's bytes, then the new entries, then a newline.",
  except: 'a corrected link of an old entry',
  async *check({ change }) {
    if (!change) return
    let problem: LayoutProblem | undefined
    try {
      problem = await findLayoutProblem(change)
    } catch (thrown) {
      // Other rules report invalid content, so those findings are dropped. A failed read is thrown again.
      findingsOrRethrow(thrown)
    }
    if (!problem) return
    const fix = say`InferenceX's merge helper refuses that, after the sweep has run. Run ${'sweep-matrix changelog fix'}.`
    yield report({ file: change.catalogue.locations.changelog, line: problem.line }, problem.message, fix)
  },
})

import { type BaseFile, layOut, readBase, withLinkFixes } from '../../changelog/edit/layout.js'
import { pairEntries, requireTyped } from '../../changelog/edit/typed-entries.js'
import { faultsOrRethrow } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Change } from '../../plan/plan.js'
import { plainLines, sourceOf, textOf } from '../../project/source.js'
import { report, warning } from '../rule.js'

type Fault = [line: number, message: string]

const lineAfter = (text: string): number => plainLines(text).split('\n').length

const unended = (text: string): Fault | undefined =>
  /[^\r\n]/.test(text.slice(-1)) ? [lineAfter(text), 'The file does not end with a newline.'] : undefined

function rewritten(old: string, text: string): Fault {
  let at = 0
  while (old[at] === text[at]) at++
  const differ = (pattern: RegExp): boolean => pattern.test(old.charAt(at)) !== pattern.test(text.charAt(at))
  const what = differ(/\ufeff/) ? 'The byte order mark' : differ(/\r/) ? 'A line end' : 'The layout or a comment'
  return [lineAfter(text.slice(0, at)), `${what} has changed here, so the old entries are no longer the base's bytes.`]
}

function faultIn(base: BaseFile, file: string, text: string): Fault | undefined {
  const head = requireTyped(sourceOf(file, text))
  const pairing = pairEntries(base.entries, head.entries)
  const added = new Set(pairing.added)
  const lastOld = head.entries.findLast((entry) => !added.has(entry))?.part.line ?? 0
  const early = pairing.added.find(({ part }) => part.line < lastOld)
  // An entry that was edited, removed or mended is another rule's business, and here a refusal.
  if (layOut(base, head, file, { restore: pairing.gone.length === 0 }).bytes === text) return undefined
  if (early) return [early.part.line, 'This new entry stands above an old one.']
  const { bytes } = withLinkFixes(base, pairing)
  return text.startsWith(bytes) || bytes === `${text}\n` ? unended(text) : rewritten(bytes, text)
}

async function faultOf({ comparison, catalogue, baseLocations }: Change): Promise<Fault | undefined> {
  const { base, head, isWorkTree } = comparison
  const [baseFile, file] = [baseLocations.changelog, catalogue.locations.changelog]
  const [before, after] = await Promise.all([base.read(baseFile), head.read(file)])
  if (!after || before === after) return undefined
  if (Buffer.compare(before ?? after.subarray(0, 0), after.subarray(0, before?.length ?? 0)) === 0)
    return after.length === before?.length || after.at(-1) === 0x0a ? undefined : unended(textOf(file, after))
  const [old, text] = [await readBase(base, baseFile), textOf(file, after)]
  // Git may convert a work tree's line ends, and then converts them back.
  return faultIn(old, file, isWorkTree && !old.bytes.includes('\r') ? plainLines(text) : text)
}

export const changelogLayout = warning({
  name: 'changelog-layout',
  about: "The changelog is not the base's bytes, then the new entries, then a newline.",
  except: 'a corrected link of an old entry',
  async *check({ change }) {
    const fault = change && (await faultOf(change).catch((thrown) => void faultsOrRethrow(thrown)))
    if (!fault) return
    const fix = say`InferenceX's merge helper refuses that, after the sweep has run. Run ${'sweep-matrix changelog fix'}.`
    yield report({ file: change.catalogue.locations.changelog, line: fault[0] }, fault[1], fix)
  },
})

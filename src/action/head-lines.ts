// Moves findings to the lines that the author sees. We read files at GitHub's test merge, but GitHub shows
// annotations on the pull request's head, whose line numbers differ wherever the base branch has moved on.

import { diffArrays } from 'diff'
import type { Finding, Place } from '../findings/finding.js'
import { readTextLeniently } from '../project/source.js'
import type { Snapshot } from '../revisions/revision.js'
import { memoize } from '../values.js'

/** With more differing lines than this, a diff would take seconds, so the lines are left as they are. */
const MAX_DIFFERING_LINES = 4000

/** For each line of the merged text, its line in the head. A line that only the base has gets the nearest above it. */
function mapLinesToHead(mergedText: string, headText: string): number[] {
  const hunks = diffArrays(mergedText.split('\n'), headText.split('\n'), { maxEditLength: MAX_DIFFERING_LINES }) ?? []
  const headLines: number[] = []
  let headLine = 0
  for (const { added: isOnlyInHead, removed: isOnlyInMerge, count } of hunks) {
    for (let index = 0; index < count; index++) {
      if (!isOnlyInMerge) headLine++
      if (!isOnlyInHead) headLines.push(Math.max(1, headLine))
    }
  }
  return headLines
}

export async function moveFindingsToHead(findings: Finding[], merge: Snapshot, head: Snapshot): Promise<Finding[]> {
  const lineMapOf = memoize(async (file: string): Promise<number[]> => {
    if (!head.has(file) || merge.fileAt(file)?.id === head.fileAt(file)?.id) return []
    const [mergedText = '', headText = ''] = await Promise.all([
      readTextLeniently(merge, file),
      readTextLeniently(head, file),
    ])
    return mapLinesToHead(mergedText, headText)
  })

  async function movePlace<T extends Place>(place: T): Promise<T> {
    if (!place.file || !place.line) return place
    const lineMap = await lineMapOf(place.file)
    return { ...place, line: lineMap[place.line - 1] ?? place.line }
  }

  async function moveFinding(finding: Finding): Promise<Finding> {
    const related = finding.related && (await Promise.all(finding.related.map(movePlace)))
    return { ...(await movePlace(finding)), related }
  }

  return Promise.all(findings.map(moveFinding))
}

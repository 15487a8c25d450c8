// Files are read at GitHub's test merge, and annotations are shown on the pull request's head.

import { diffArrays } from 'diff'
import type { Finding } from '../findings/finding.js'
import { readLoosely } from '../project/source.js'
import type { Snapshot } from '../revisions/revision.js'
import { memoize } from '../values.js'

/** Past this many differing lines, a diff would take seconds. */
const MOST_EDITS = 4000

/** For each line of the merge, the head's line, or the nearest above it where the base brought it in. */
function headLines(merged: string, head: string): number[] {
  const lines: number[] = []
  let at = 0
  const changes = diffArrays(merged.split('\n'), head.split('\n'), { maxEditLength: MOST_EDITS }) ?? []
  for (const { added, removed, count: length } of changes) {
    if (added) at += length
    else for (let index = 0; index < length; index++) lines.push(removed ? Math.max(1, at) : ++at)
  }
  return lines
}

export async function onHeadLines(findings: Finding[], merge: Snapshot, head: Snapshot): Promise<Finding[]> {
  const linesIn = memoize(async (file: string): Promise<number[]> => {
    if (!head.has(file) || merge.fileAt(file)?.id === head.fileAt(file)?.id) return []
    const [merged = '', own = ''] = await Promise.all([readLoosely(merge, file), readLoosely(head, file)])
    return headLines(merged, own)
  })
  const move = async (one: Finding): Promise<Finding> => {
    const lines = one.file && one.line ? await linesIn(one.file) : []
    const moved = (line: number): number => lines[line - 1] ?? line
    if (!one.line || lines.length === 0) return one
    const message = one.message.replace(/(?<=on lines (?:\d+ and )?)\d+|(?<=line )\d+(?= has it too)/g, (line) =>
      String(moved(Number(line))),
    )
    return { ...one, line: moved(one.line), message }
  }
  return Promise.all(findings.map(move))
}

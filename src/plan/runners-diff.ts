// Compares the runners file (`runners.yaml`) of the base and the head. It holds each cluster's hardware facts,
// and a key that offloads to DRAM takes its memory size from them. So an edit here can change a key's points.

import type { Finding } from '../findings/finding.js'
import type { Runners } from '../project/runners.js'
import { type FieldFinding, withoutPaths } from '../project/schema.js'
import { brokenBaseFinding } from './broken-base.js'

export interface RunnersDiff {
  /** What to expand the base's keys with. It is the head's file if the two are equal, or cannot be compared. */
  baseRunners: Runners
  /** Whether the file changed, and both versions can be read. */
  mayChangeKeys: boolean
  /** Runner labels that the base has and the head lacks. */
  lostLabels: string[]
  findings: Finding[]
}

/** An error of the file as a whole, such as bad syntax, and not of one value in it. */
function findFileError(runners: Runners): Finding | undefined {
  return runners.listFindings().find(({ path }) => path.length === 0)?.finding
}

/** An old error in some value must not block an unrelated edit. Errors are matched by path, since lines move. */
function listNewErrors(base: Runners, head: Runners): Finding[] {
  const identify = ({ path, finding }: FieldFinding): string => `${finding.rule} ${path.join()}`
  const oldValueErrors = base.listFindings().filter(({ path }) => path.length > 0)
  const oldIds = new Set(oldValueErrors.map(identify))
  return withoutPaths(head.listFindings().filter((error) => !oldIds.has(identify(error))))
}

export function compareRunners(base: Runners, head: Runners): RunnersDiff {
  const noEffect = { baseRunners: head, mayChangeKeys: false, lostLabels: [] }
  // Equal text needs no parsing. A file that cannot be read has no text, and must still be reported.
  const isUnreadable = head.text === undefined && findFileError(head) !== undefined
  if (base.text === head.text && !isUnreadable) return { ...noEffect, findings: [] }

  const findings = listNewErrors(base, head)
  const baseError = findFileError(base)
  if (baseError) {
    const fix = 'Name any key whose hardware changed in a changelog entry.'
    findings.push(brokenBaseFinding(head.file, baseError, 'it changes no key', fix))
  }
  if (baseError || findFileError(head)) return { ...noEffect, findings }

  const lostLabels = Object.keys(base.labels() ?? {}).filter((label) => head.isUnknownRunner(label))
  return { baseRunners: base, mayChangeKeys: true, lostLabels, findings }
}

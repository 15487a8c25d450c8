// Builds the request for a sweep from command-line flags, as the action does from its event and inputs.

import { OPEN_GATE } from '../event/gate.js'
import { readJobsFile } from '../plan/jobs-from/jobs-file.js'
import type { Subject } from '../plan/select-jobs.js'
import type { Selector } from '../plan/selection.js'
import type { Modifiers } from '../project/modifiers.js'
import { readPolicy } from '../project/priority-policy.js'
import type { Revision } from '../revisions/revision.js'
import { NO_REFS, type Refs } from '../sweep/outcome.js'
import type { SweepRequest } from '../sweep/request.js'
import type { FileFlags, Workspace } from './workspace.js'

/** Each of these means the same as the action's input of that name. */
export interface SweepFlags extends FileFlags, Partial<Modifiers> {
  select: Selector[]
  baseRef?: string
  headRef?: string
  generate?: string
  jobsFrom?: string
  shard?: number
  priorityCriteria?: string[]
}

interface OpenedSubject {
  subject: Subject
  /** The revision that the settings and the priority policy are read from. */
  head: Revision
  refs: Refs
}

/** Opens two revisions to compare, or one for `--generate`. Without `--head-ref`, the head is the work tree. */
async function openSubject(workspace: Workspace, { generate, baseRef, headRef }: SweepFlags): Promise<OpenedSubject> {
  if (!generate) {
    const { comparison, refs } = await workspace.compareWithBase(baseRef, headRef)
    return { subject: { comparison }, head: comparison.head, refs }
  }
  const commit = headRef ? await workspace.repository().requireCommit(headRef) : undefined
  const head = commit ? await workspace.repository().openRevision(commit) : workspace.files
  const refs = { ...NO_REFS, headSha: commit?.sha ?? '', headRef: headRef || 'HEAD' }
  return { subject: { revision: head, generate }, head, refs }
}

export async function buildSweepRequest(workspace: Workspace, flags: SweepFlags): Promise<SweepRequest> {
  const { select, shard, priorityCriteria, jobsFrom, trimConc = false, allEvals = false, evalsOnly = false } = flags
  const { subject, head, refs } = await openSubject(workspace, flags)
  const settings = await workspace.readSettingsWithFlags(head, flags)
  const policy = await readPolicy(head, settings)
  const jobsFile = jobsFrom ? await readJobsFile(workspace.files, workspace.toRootPath(jobsFrom)) : undefined
  return {
    subject,
    jobsFile,
    refs,
    settings,
    policy,
    // There is no event here that could hold the jobs back.
    gate: OPEN_GATE,
    select,
    modifiers: { trimConc, allEvals, evalsOnly },
    shard,
    // Priorities are those of a pull request with no labels.
    queue: { eventName: 'pull_request', runId: '0', runAttempt: '1', labels: [], criteria: priorityCriteria },
  }
}

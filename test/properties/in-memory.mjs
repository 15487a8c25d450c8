import { OPEN } from '../../src/event/gate.ts'
import { readPolicy } from '../../src/files/priority-policy.ts'
import { defaultSettings } from '../../src/files/settings.ts'
import { compare, snapshot } from '../../src/revisions/snapshot.ts'
import { NO_REFS, sweep } from '../../src/sweep.ts'

// A blob's text serves as its id.
const snapshotOf = (files) =>
  snapshot(new Map(Object.entries(files).map(([path, id]) => [path, { path, id, mode: '100644' }])), async ({ id }) =>
    Buffer.from(id),
  )

/** Plans the change between two sets of files, each a map from path to text. */
export async function sweepOf(base, head, { queue, ...request } = {}) {
  const comparison = compare(snapshotOf(base), snapshotOf(head))
  const settings = defaultSettings()
  return sweep({
    subject: { comparison },
    refs: NO_REFS,
    settings,
    policy: await readPolicy(comparison.head, settings),
    gate: OPEN,
    select: ['changelog', 'config'],
    modifiers: { trimConc: false, allEvals: false, evalsOnly: false },
    queue: { eventName: 'pull_request', runId: '1', runAttempt: '1', labels: [], ...queue },
    ...request,
  })
}

export const errorsOf = ({ findings }) => findings.filter(({ level }) => level === 'error')

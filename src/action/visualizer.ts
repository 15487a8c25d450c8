import { decide, ignoredUnread } from '../event/gate.js'
import { type Policy, policyLabels, readPolicy } from '../files/priority-policy.js'
import { defaultSettings, readSettings, type Settings } from '../files/settings.js'
import { asFindings, type Finding } from '../findings/finding.js'
import { visualizerText } from '../report/visualizer.js'
import { idle, type Result } from './command.js'
import { type Context, trustedCommit } from './context.js'
import { asWarnings, post } from './posting.js'

/** The results exist whether or not the settings can be reached, so then the links get the default address. */
async function readFiles(context: Context): Promise<{ settings: Settings; policy?: Policy; warnings: Finding[] }> {
  const { inputs, event, repository } = context
  try {
    const { decided } = inputs.ticket ?? {}
    const commit = await (decided
      ? repository.commit(decided.trustedSha)
      : trustedCommit(context, inputs.headRef ?? event.sha))
    const trusted = await repository.revision(commit)
    const settings = await readSettings(trusted, (decided?.inputs ?? inputs).settings)
    return { settings, policy: event.payload.label && (await readPolicy(trusted, settings)), warnings: [] }
  } catch (thrown) {
    if (!asFindings(thrown).every(({ rule }) => rule === 'unreadable' || rule === 'unknown-ref')) throw thrown
    context.api?.resume()
    return {
      settings: defaultSettings(),
      warnings: asWarnings(thrown, 'The settings were not read, so the links have the default address.'),
    }
  }
}

/** `command: visualizer`. It plans nothing. */
export async function visualizerCommand(context: Context): Promise<Result> {
  const { event, pull, runId, inputs } = context
  const ignored = inputs.ticket ? undefined : ignoredUnread(event)
  if (ignored) return idle(ignored)
  const { settings, policy, warnings } = await readFiles(context)
  const gate =
    inputs.ticket?.decided?.gate ??
    decide({
      event,
      labelNames: settings.labels,
      policyLabels: policyLabels(policy),
      requireLabel: false,
      headMessage: '',
    })
  if (gate.state === 'ignored') return idle(gate)
  const compose = (bodies: string[]): string => visualizerText(settings.visualizerUrl, runId, bodies)
  const unposted =
    pull && inputs.shard === undefined ? await post(context, { name: 'visualizer', addsUp: true, text: compose }) : []
  const reason = 'No jobs: this step only gives the links to the results.'
  return { reason, findings: [...warnings, ...unposted], summary: compose([]) }
}

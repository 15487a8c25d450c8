import { isError, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { KeyFinder } from '../keys/patterns.js'
import { readSubject } from '../plan/select-jobs.js'
import { explanationText } from '../render/key-text.js'
import { explain } from '../review/explanation.js'
import { sweep } from '../sweep/sweep.js'
import { buildSweepRequest, type PlanFlags } from './plan.js'
import { paintFor, print, printFindings } from './print.js'
import type { Workspace } from './workspace.js'

export async function explainKey(workspace: Workspace, pattern: string, flags: PlanFlags): Promise<void> {
  const request = await buildSweepRequest(workspace, flags)
  const outcome = await sweep(request)
  const { change } = await readSubject(request)
  if (!change) throw new Refusal(outcome.findings.filter(isError))
  const known = new Map<string, unknown>([...change.catalogue.masters.keys, ...change.changes.keys])
  const { keys, findings } = new KeyFinder(known, 'shell').resolve([pattern], () => ({}))
  const [key] = keys
  if (!key) throw new Refusal([...change.catalogue.fileFaults, ...findings])
  if (keys.length > 1) refuse('invalid-input', {}, say`${pattern} matches ${keys}.`, 'Name one of them.')
  const explanation = await explain(key, change, outcome)
  print(explanationText(explanation, paintFor(process.stdout)))
  printFindings(explanation.findings, true)
}

import { getInput } from '@actions/core'
import type { RefInputs } from '../event/commits.js'
import { DEFAULT_SETTINGS_FILE, repositoryPath } from '../files/settings.js'
import { asFindings, type Finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { choice, choiceList, criteriaOption, DEFAULT_SELECT, selectOption, shardOption } from '../options.js'
import { readTicket, type Ticket } from '../outputs/ticket.js'
import type { Modifiers, Selector } from '../plan/selection.js'

export interface Inputs extends RefInputs, Modifiers {
  command: 'plan' | 'visualizer'
  token?: string
  select: Selector[]
  requireLabel: boolean
  comments: ('contribution' | 'plan' | 'none')[]
  shard?: number
  ticket?: Ticket
  criteria?: string[]
  settings: string
}

/** An empty input means its default, so that a caller can pass its own inputs through. */
const text = (name: string): string | undefined => getInput(name) || undefined

export function readInputs(): Inputs {
  const findings: Finding[] = []
  const parsed = <T>(name: string, parse: (value: string) => T): T | undefined => {
    const value = text(name)
    try {
      return value === undefined ? undefined : parse(value)
    } catch (thrown) {
      findings.push(...asFindings(thrown))
      return undefined
    }
  }
  const flag = (name: string): boolean =>
    parsed(name, (value) => ['true', 'yes'].includes(choice(name, value, ['true', 'false', 'yes', 'no']))) ?? false

  const inputs: Inputs = {
    command: parsed('command', (value) => choice('command', value, ['plan', 'visualizer'] as const)) ?? 'plan',
    token: text('token') ?? text('default-token'),
    select: parsed('select', selectOption) ?? selectOption(DEFAULT_SELECT),
    baseRef: text('base-ref'),
    headRef: text('head-ref'),
    generate: text('generate'),
    jobsFrom: text('jobs-from'),
    trimConc: flag('trim-conc'),
    allEvals: flag('all-evals'),
    evalsOnly: flag('evals-only'),
    requireLabel: flag('require-label'),
    comments: parsed('comments', (value) =>
      choiceList('comments', value, ['contribution', 'plan', 'none'] as const),
    ) ?? ['contribution', 'plan'],
    shard: parsed('shard', shardOption),
    ticket: parsed('ticket', readTicket),
    criteria: parsed('priority-criteria', criteriaOption),
    settings: parsed('settings', repositoryPath) ?? DEFAULT_SETTINGS_FILE,
  }
  if (findings.length > 0) throw new Refusal(findings)
  if (inputs.ticket && inputs.command === 'plan' && inputs.shard === undefined)
    refuse(
      'invalid-input',
      {},
      say`${'ticket'} is for a later call.`,
      say`Add ${'shard'}, or ${'command: visualizer'}.`,
    )
  if (inputs.generate && inputs.baseRef) {
    refuse(
      'invalid-input',
      {},
      say`${'generate'} compares nothing, so it excludes ${'base-ref'}.`,
      'Remove one of them.',
    )
  }
  if (inputs.comments.includes('none') && inputs.comments.length > 1) {
    refuse('invalid-input', {}, say`${'comments'} has ${'none'} beside another word.`, 'Remove one of them.')
  }
  return inputs
}

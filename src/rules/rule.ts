// The shape of a rule. A rule is a name, a level and a check that yields reports; `list.ts` lists them all.

import type { FindingDetails, Place, Report } from '../findings/finding.js'
import type { RuleFacts } from '../findings/raised.js'
import type { Scope } from './scope.js'

export interface Rule extends RuleFacts {
  name: string
  /** Skip the check while the plan has errors: jobs are then missing, so the rule would only repeat those errors. */
  needsValidPlan?: boolean
  /** The default for its reports. */
  stopsJob?: FindingDetails['stopsJob']
  /** Absent for a rule whose findings are raised while input is read. */
  check?(scope: Scope): Iterable<Report> | AsyncIterable<Report>
}

/** Defines a rule that warns by default. The settings can turn it off, or make it an error. */
export function warning(rule: Omit<Rule, 'level' | 'fixed'>): Rule {
  return { level: 'warning', fixed: false, ...rule }
}

/** What a check yields: where the mistake is, what it is, and the way out. */
export function report({ file, line, key }: Place, message: string, fix: string, details: FindingDetails = {}): Report {
  return { file, line, key, message, fix, ...details }
}

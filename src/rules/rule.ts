import type { Place, Report } from '../findings/finding.js'
import type { RuleFacts } from '../findings/raised.js'
import type { Scope } from './scope.js'

export interface Rule extends RuleFacts {
  name: string
  /** Whether it waits while there are errors, of which it could be a mere echo. */
  waits?: boolean
  check?(scope: Scope): Iterable<Report> | AsyncIterable<Report>
}

/** A check whose level the settings may change. */
export const warning = (rule: Omit<Rule, 'level' | 'fixed'>): Rule => ({ level: 'warning', fixed: false, ...rule })

export const report = ({ file, line, key }: Place, message: string, fix: string): Report => ({
  file,
  line,
  key,
  message,
  fix,
})

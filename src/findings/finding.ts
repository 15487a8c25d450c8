import { distinctBy } from '../values.js'
import { isFixed, type Level, RAISED, type RaisedRule, type RuleLevels } from './raised.js'
import { say } from './text.js'

/** Only a finding about the run itself, such as a mistyped ref, has no file. */
export interface Place {
  file?: string
  line?: number
  key?: string
}

export interface Report extends Place {
  /** What is wrong, written with `say`. */
  message: string
  /** The way out. */
  fix: string
}

export interface Finding extends Report {
  rule: string
  level: Level
  /** Of an internal error, for debug logging alone. */
  stack?: string
}

export const finding = (rule: RaisedRule, place: Place, message: string, fix: string): Finding => ({
  rule,
  level: RAISED[rule].level,
  ...place,
  message,
  fix,
})

/** Thrown where work cannot go on. */
export class Refusal extends Error {
  constructor(readonly findings: Finding[]) {
    super(findings[0]?.message)
  }
}

export function refuse(rule: RaisedRule, place: Place, message: string, fix: string): never {
  throw new Refusal([finding(rule, place, message, fix)])
}

/** Whatever was thrown, as findings, so that nobody sees a stack trace. */
export function asFindings(thrown: unknown): Finding[] {
  if (thrown instanceof Refusal) return thrown.findings
  if (thrown instanceof Error && 'syscall' in thrown) {
    return [finding('unreadable', {}, say`The system refused: ${thrown.message}.`, 'Check permissions and free space.')]
  }
  const fix = say`Please run it again with debug logging, or with ${'--debug'}, and report it to the maintainers of sweep-matrix.`
  const stack = thrown instanceof Error ? thrown.stack : undefined
  return [{ ...finding('internal-error', {}, say`sweep-matrix failed: ${String(thrown)}.`, fix), stack }]
}

/** The findings of a file that is at fault. Anything else, such as a failed read, is thrown on. */
export function faultsOrRethrow(thrown: unknown): Finding[] {
  if (thrown instanceof Refusal && thrown.findings.every(({ rule }) => rule !== 'unreadable')) return thrown.findings
  throw thrown
}

export const isError = ({ level }: Finding): boolean => level === 'error'

/** The findings as users see them: at the levels that they set, each once, errors first. */
export function applyLevels(findings: Finding[], levels: RuleLevels): Finding[] {
  const kept = distinctBy(findings, ({ rule, file, line, key, message }) => [rule, file, line, key, message].join('\0'))
  const leveled = kept.flatMap((one) => {
    const level = (!isFixed(one.rule) && levels[one.rule]) || one.level
    return level === 'off' ? [] : [{ ...one, level }]
  })
  return [...leveled.filter(isError), ...leveled.filter((one) => !isError(one))]
}

/** One line with the key, the fault and the way out. */
export const sentence = ({ key, message, fix }: Finding): string =>
  `${key === undefined ? '' : say`${key}: `}${message} ${fix}`.trim()

// A finding is one error or warning, as data: a rule, a place, a message and a way out.
// Renderers turn it into a comment line, an annotation or a terminal line. No code reads the message's words.

import { basename, dirname } from 'node:path/posix'
import { distinctBy, groupBy } from '../values.js'
import { hasFixedLevel, type Level, RAISED_RULES, type RaisedRule, type RuleLevels } from './raised.js'
import { joinWithAnd, MAX_LISTED_ITEMS, say } from './text.js'

/** Where something is written. Only a finding about the run itself, such as a mistyped ref, has no file. */
export interface Place {
  file?: string
  line?: number
  /** The config key that it is about. */
  key?: string
}

/** The optional parts of a finding. */
export interface FindingDetails {
  /** Other places that take part in the same mistake, such as the first of two equal keys. */
  related?: Place[]
  /**
   * Names the kind of mistake, for a rule that finds several kinds.
   * Findings with the same rule and group are shown once, followed by "3 more like it".
   */
  group?: string
  /**
   * Findings of one rule with the same cause become one finding. By default, those with the same words do.
   * A rule names a cause if one fix ends findings whose words differ.
   */
  cause?: string
  /** Whether the job would fail or never start, as opposed to giving a wrong result. `validate` lists these first. */
  stopsJob?: boolean
  /** Replaces `fix` when the team's own generator gives the jobs, where advice to use `jobs-from` would be no help. */
  fixWithJobsFrom?: string
}

/** What a rule's check yields. The rule runner adds the rule's name and level. */
export interface Report extends Place, FindingDetails {
  /** What is wrong. Write it with `say`, so that text from a pull request stays text. */
  message: string
  /** What the user can do about it. */
  fix: string
}

export interface Finding extends Report {
  rule: string
  level: Level
  /** Whether this finding replaces others with the same cause. `related` then holds their places. */
  isMerged?: boolean
  /** The stack trace of an internal error. It is shown only with debug logging. */
  stack?: string
}

/**
 * A finding that is raised while input is read, rather than by a rule's check.
 * These rules are broad, so two findings count as alike only if they have the same message or name the same `group`.
 */
export function finding(
  rule: RaisedRule,
  place: Place,
  message: string,
  fix: string,
  details: FindingDetails = {},
): Finding {
  return { rule, level: RAISED_RULES[rule].level, ...place, message, fix, group: message, ...details }
}

/** The exception for input that work cannot go on with. Its findings are what the user sees. */
export class Refusal extends Error {
  constructor(readonly findings: Finding[]) {
    super(findings[0]?.message)
  }
}

/** Throws a refusal with one finding. */
export function refuse(rule: RaisedRule, place: Place, message: string, fix: string): never {
  throw new Refusal([finding(rule, place, message, fix)])
}

/** Turns anything that was thrown into findings, so that users never see a stack trace. */
export function asFindings(thrown: unknown): Finding[] {
  if (thrown instanceof Refusal) return thrown.findings
  if (thrown instanceof Error && 'syscall' in thrown) {
    return [finding('unreadable', {}, say`The system refused: ${thrown.message}.`, 'Check permissions and free space.')]
  }
  const fix = say`Please run it again with debug logging, or with ${'--debug'}, and report it to the maintainers of sweep-matrix.`
  const stack = thrown instanceof Error ? thrown.stack : undefined
  return [{ ...finding('internal-error', {}, say`sweep-matrix failed: ${String(thrown)}.`, fix), stack }]
}

/**
 * For a `catch` block that can go on without a file whose content is invalid.
 * A failed read or a bug is thrown again, because going on could silently lose jobs.
 */
export function rethrowUnlessInvalidInput(thrown: unknown): asserts thrown is Refusal {
  const isInvalidInput = thrown instanceof Refusal && thrown.findings.every(({ rule }) => rule !== 'unreadable')
  if (!isInvalidInput) throw thrown
}

/** The same, for a `catch` block that reports what is invalid. */
export function findingsOrRethrow(thrown: unknown): Finding[] {
  rethrowUnlessInvalidInput(thrown)
  return thrown.findings
}

/** Turns a failure that the step can do without into warnings. `consequence` says what is missing as a result. */
export function asWarnings(thrown: unknown, consequence = ''): Finding[] {
  return asFindings(thrown).map(({ file, line, message, fix }) =>
    finding('api-warning', { file, line }, message, `${fix} ${consequence}`.trim()),
  )
}

export const isError = ({ level }: Finding): boolean => level === 'error'

/** Makes one finding of several with one cause. The first is kept, and the others' places become its related places. */
export function mergeFindings([first, ...others]: [Finding, ...Finding[]]): Finding {
  if (others.length === 0) return first
  // Any other related place only takes part in one of the mistakes, and would read as a further mistake.
  const listRepeats = ({ related = [], isMerged }: Finding): Place[] => (isMerged ? related : [])
  const otherPlaces = others.flatMap((other) => [
    { file: other.file, line: other.line, key: other.key },
    ...listRepeats(other),
  ])
  return { ...first, related: [...listRepeats(first), ...otherPlaces], isMerged: true }
}

export function identifyCause({ rule, cause, message, fix }: Finding): string {
  return JSON.stringify([rule, cause ?? message + fix])
}

/** Drops repeated findings, gives the rest the levels that the settings ask for, and puts errors first. */
export function applyLevels(findings: Finding[], levels: RuleLevels): Finding[] {
  const unique = distinctBy(findings, ({ rule, file, line, key, message }) =>
    [rule, file, line, key, message].join('\0'),
  )
  const errors: Finding[] = []
  const warnings: Finding[] = []
  for (const found of unique) {
    const level = hasFixedLevel(found.rule) ? found.level : (levels[found.rule] ?? found.level)
    if (level === 'error') errors.push({ ...found, level })
    if (level === 'warning') warnings.push({ ...found, level })
  }
  // One cause is one error, such as an old layout or a new field in every row.
  return [...Array.from(groupBy(errors, identifyCause).values(), mergeFindings), ...warnings]
}

const MAX_WHOLE_PATH_LENGTH = 60

/** Such as "See also line 3 and `amd-master.yaml:12`." */
export function describeRelatedPlaces({ file, key, related = [], isMerged }: Finding): string {
  if (related.length === 0) return ''
  const names = related.map((place, index) => {
    // `listed` only counts the rest, and quoting thousands of names would be slow.
    if (index >= MAX_LISTED_ITEMS) return ''
    if (place.file === undefined) return say`${place.key ?? 'this run'}`
    const isInSameFile = place.file === file && place.line !== undefined
    // Recipe files have long paths, so one in the finding's own folder is named without it.
    const isShortened = place.file.length > MAX_WHOLE_PATH_LENGTH && dirname(place.file) === dirname(file ?? '')
    const path = isShortened ? basename(place.file) : place.file
    const pathAndLine = place.line === undefined ? path : `${path}:${place.line}`
    const where = isInSameFile ? `line ${place.line}` : say`${pathAndLine}`
    return place.key === undefined || place.key === key ? where : `${say`${place.key}`} (${where})`
  })
  return `${isMerged ? 'The same goes for' : 'See also'} ${joinWithAnd(names)}.`
}

/** A finding as one line of text: the key, what is wrong, the related places and the way out. */
export function formatFinding(found: Finding): string {
  const keyPrefix = found.key === undefined ? '' : say`${found.key}: `
  return keyPrefix + [found.message, describeRelatedPlaces(found), found.fix].filter(Boolean).join(' ')
}

import { basename } from 'node:path/posix'
import { count, digits, listed, say } from '../findings/text.js'
import { idleVideoNote } from '../jobs/generator.js'
import type { Job } from '../jobs/job.js'
import { type NamedJob, toRun } from '../matrix/listing.js'
import type { Change, Plan } from '../plan/plan.js'
import type { Selector } from '../plan/selection.js'
import type { Reuse } from '../reuse/decision.js'
import { distinct } from '../values.js'

export const SELECTED_BY: Record<Selector, string> = {
  changelog: 'a new changelog entry',
  config: 'new points',
  scripts: 'a changed launch file',
}

/** Such as "16 benchmarks and 2 evals". */
export function jobTotals(jobs: Job[]): string {
  const evals = jobs.filter((job) => job.isEval).length
  const parts = [jobs.length > evals && count(jobs.length - evals, 'benchmark'), evals > 0 && count(evals, 'eval')]
  return listed(parts.filter((part) => part !== false)) || 'no jobs'
}

function whyEmpty(plan: Plan, change: Change | undefined): string {
  if (plan.idleVideoKeys?.length) return idleVideoNote(plan.idleVideoKeys)
  if (!change) return 'the generator command matches none'
  if (plan.keys.length > 0) return 'the selected keys yield none with these options'
  const changed = [...change.changes.keys.values()]
  if (change.entries.some(({ fields }) => !fields.retired) || changed.some(({ gained }) => gained.length > 0))
    return say`${'select'} leaves out what changed`
  if (plan.findings.some(({ rule }) => rule === 'broken-base'))
    return 'a file does not parse at the base, and nothing else selects a key'
  if (change.entries.length > 0) return 'the new entries only retire keys'
  if (changed.length > 0) return 'the changed keys only lose points or are removed, and no changelog entry is new'
  return 'no key changed, and no changelog entry is new'
}

/** One sentence on why a plan has its jobs, or none. */
export function planReason(jobs: Job[], plan: Plan, change: Change | undefined): string {
  if (jobs.length === 0) return `No jobs: ${whyEmpty(plan, change)}.`
  const causes = listed(distinct(plan.selections.map(({ by }) => SELECTED_BY[by]))) || 'the generator command'
  return `${jobTotals(jobs)} for ${count(distinct(jobs.map(({ key }) => key)).length, 'key')}, selected by ${causes}.`
}

export function outsideReason(jobs: Job[], file: string): string {
  const source = say`your generator's ${basename(file)}`
  if (jobs.length === 0) return `No jobs: ${source} holds none.`
  const keys = distinct(jobs.map(({ key }) => key)).filter(Boolean)
  const keyless = jobs.filter(({ key }) => !key).length
  const unmatched = keyless > 0 ? `; ${digits(keyless)} of them ${keyless === 1 ? 'matches' : 'match'} no key` : ''
  return `${jobTotals(jobs)}${keys.length > 0 ? ` for ${count(keys.length, 'key')}` : ''}, from ${source}${unmatched}.`
}

/** What follows the sentence on the whole plan. */
export function reuseReason(jobs: NamedJob[], { runs = [], vouchedBy }: Partial<Reuse> = {}): string {
  if (runs.length === 0) return ''
  const running = toRun(jobs).length
  const where = `${runs.length === 1 ? 'run' : 'runs'} ${listed(runs.map((run) => String(run['run-id'])))}`
  if (vouchedBy) return ` None runs: ${say`${vouchedBy}`} vouches for ${where}.`
  if (running === 0) return ` None runs: all have passed, in ${where}.`
  return ` ${count(running, 'job runs', 'jobs run')}, and ${digits(jobs.length - running)} ${jobs.length - running === 1 ? 'is' : 'are'} reused from ${where}.`
}

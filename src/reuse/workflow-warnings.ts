// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the messages show lines of a workflow.
// Warns of a workflow that has turned reuse on, but names its jobs or artifacts so that nothing can ever be reused.

import { type Finding, finding } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import type { IdentifiedJob } from '../matrix/listing.js'
import { distinct } from '../values.js'
import type { RunJob } from './github.js'
import { isCopy, type RunRecord } from './run-record.js'

export const NAME_THE_JOB =
  say`Name the benchmark job ${'${{ matrix.name }}'} or, with reuse, ${'${{ matrix.title }}'}. ` +
  say`A job of ${'search-space-config'} has no ${'name'}, so turn ${'reuse'} on, and use its ${'title'}.`

export const NAME_THE_ARTIFACT = say`Unless it was deleted, put ${'${{ matrix.id }}'} in the name of the artifact that holds a job's results.`

function warnOfNamesWithoutIds(jobs: IdentifiedJob[], records: RunRecord[]): Finding[] {
  const words = distinct(jobs.flatMap(({ key, fields }) => [key, String(fields['exp-name'] ?? '')])).filter(Boolean)
  const runners = new Set(jobs.map(({ runner }) => runner))
  // GitHub names a matrix job that has no `name` by its values, in brackets.
  const looksLikeBenchmark = ({ name, labels, ran }: RunJob): boolean =>
    ran !== undefined &&
    (labels.some((label) => runners.has(label)) || name.includes(' (') || words.some((word) => name.includes(word)))
  const record = records.find(({ contents }) => contents.jobs.some(looksLikeBenchmark))
  if (!record) return []
  const message = `No job of run ${record.run.id} has an id in its name, so nothing can be reused.`
  return [finding('reuse-setup', {}, message, say`Put ${'name: ${{ matrix.title }}'} on the benchmark job.`)]
}

/** `jobs` are those that must run, and `records` the earlier runs, the newest first. */
export function findWorkflowWarnings(jobs: IdentifiedJob[], records: RunRecord[]): Finding[] {
  if (records.every((record) => record.jobsById().size === 0)) return warnOfNamesWithoutIds(jobs, records)
  const withoutResults = jobs.filter(({ id }) => {
    const last = records.map((record) => record.jobsById().get(id)).find((found) => found && !isCopy(found))
    return last?.state === 'no result' && last.results.length === 0
  })
  if (withoutResults.length === 0) return []
  const names = say`${withoutResults.map(({ name }) => name)}`
  const message = `${count(withoutResults.length, 'job')} passed before, but left no result artifact that we can find, and must run again: ${names}.`
  return [finding('reuse-setup', {}, message, NAME_THE_ARTIFACT)]
}

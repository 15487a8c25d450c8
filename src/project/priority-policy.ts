import { Refusal, type Report } from '../findings/finding.js'
import type { PriorityPolicy } from '../generated/priority.js'
import { prioritySchema } from '../generated/validators.js'
import type { Revision } from '../revisions/revision.js'
import { wholeFile } from '../yaml/parts.js'
import { locate } from './locations.js'
import { check, withoutPaths } from './schema.js'
import type { Settings } from './settings.js'
import { readSource, requireSource } from './source.js'

export interface Policy extends PriorityPolicy {
  file: string
  unknownFields: Report[]
}

/** A field that we do not know only warns: it can change the order of jobs, never which run. */
export async function readPolicy(revision: Revision, settings: Settings): Promise<Policy | undefined> {
  const source = await (settings.priorityFile ? requireSource : readSource)(
    revision,
    locate(revision, settings).priority,
  )
  if (!source) return undefined
  const { value, faults } = check<PriorityPolicy>(prioritySchema, wholeFile(source))
  const findings = withoutPaths(faults)
  const errors = findings.filter(({ rule }) => rule !== 'unknown-field')
  if (errors.length > 0) throw new Refusal(errors)
  return { ...value, file: source.file, unknownFields: findings }
}

/** The labels that change a job's priority. */
export function policyLabels(policy: Policy | undefined): string[] {
  const { patchwork, 'checklist-complete': checklist, 'skip-queue': skipQueue } = policy?.labels ?? {}
  return [patchwork?.names, patchwork?.['waived-by'], checklist?.names, skipQueue?.name].flatMap((names) => names ?? [])
}

// Reads the priority policy, `ci-priority.yaml`: an optional file of scores that decide which jobs get a GPU node
// first. matrix/priority.ts applies it to jobs.

import { Refusal, type Report } from '../findings/finding.js'
import type { PriorityPolicy } from '../generated/priority.js'
import { prioritySchema } from '../generated/validators.js'
import type { Revision } from '../revisions/revision.js'
import { parseYamlFile } from '../yaml/parts.js'
import { normalizeLabel } from './labels.js'
import { findLocations } from './locations.js'
import { checkAgainstSchema, withoutPaths } from './schema.js'
import type { Settings } from './settings.js'
import { readSource, requireSource } from './source.js'

/** A valid policy, with its label names normalized. */
export interface Policy extends PriorityPolicy {
  file: string
  /** Fields that we do not know. They only warn: they could change the order of jobs, but never which jobs run. */
  unknownFields: Report[]
}

function normalizePolicyLabels(labels: PriorityPolicy['labels'] = {}): PriorityPolicy['labels'] {
  const { patchwork, 'checklist-complete': checklist, 'skip-queue': skipQueue } = labels
  return {
    patchwork: patchwork && {
      score: patchwork.score,
      names: patchwork.names?.map(normalizeLabel),
      'waived-by': patchwork['waived-by']?.map(normalizeLabel),
    },
    'checklist-complete': checklist && { ...checklist, names: checklist.names?.map(normalizeLabel) },
    'skip-queue': skipQueue && { name: normalizeLabel(skipQueue.name) },
  }
}

/** Returns undefined if there is no policy. Refuses one that is invalid, or that the settings name and is missing. */
export async function readPolicy(revision: Revision, settings: Settings): Promise<Policy | undefined> {
  const file = findLocations(revision, settings).priority
  const source = settings.priorityFile ? await requireSource(revision, file) : await readSource(revision, file)
  if (!source) return undefined
  const checked = checkAgainstSchema<PriorityPolicy>(prioritySchema, parseYamlFile(source))
  const findings = withoutPaths(checked.findings)
  const errors = findings.filter(({ rule }) => rule !== 'unknown-field')
  if (errors.length > 0) throw new Refusal(errors)
  return { ...checked.value, labels: normalizePolicyLabels(checked.value.labels), file, unknownFields: findings }
}

/** The pull request labels that change a job's priority. */
export function listPolicyLabels(policy: Policy | undefined): string[] {
  const { patchwork, 'checklist-complete': checklist, 'skip-queue': skipQueue } = policy?.labels ?? {}
  return [
    ...(patchwork?.names ?? []),
    ...(patchwork?.['waived-by'] ?? []),
    ...(checklist?.names ?? []),
    ...(skipQueue ? [skipQueue.name] : []),
  ]
}

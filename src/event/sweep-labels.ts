// A sweep label is a pull request label that asks for a sweep, and says how to run it. There are five.
// A team can rename them in its settings, so the code knows each by its role, which is its default name.

import { normalizeLabel } from '../project/labels.js'
import type { LabelNames } from '../project/settings.js'

/** What each sweep label turns on. */
export const SWEEP_LABEL_EFFECTS = {
  'sweep-enabled': { trimConc: true },
  'full-sweep-enabled': { canary: true },
  'full-sweep-fail-fast': { canary: true, failFast: true },
  'non-canary-full-sweep-enabled': {},
  'full-sweep-fail-fast-no-canary': { failFast: true },
} satisfies Partial<Record<keyof LabelNames, { trimConc?: true; canary?: true; failFast?: true }>>

type SweepLabelRole = keyof typeof SWEEP_LABEL_EFFECTS

const ROLES = Object.keys(SWEEP_LABEL_EFFECTS) as SweepLabelRole[]

/** The role of a label, in any letter case. Undefined if it is not a sweep label. */
export function findSweepLabelRole(label: string | undefined, names: LabelNames): SweepLabelRole | undefined {
  if (label === undefined) return undefined
  return ROLES.find((role) => names[role].includes(normalizeLabel(label)))
}

/** The sweep labels among `labels`. */
export function filterSweepLabels(labels: string[], names: LabelNames): string[] {
  return labels.filter((label) => findSweepLabelRole(label, names))
}

/** The name of a sweep label, for a message to suggest. If there is one that gives a whole sweep, it is that one. */
export function suggestSweepLabel(names: LabelNames): string {
  const wholeSweepRoles = ROLES.filter((role) => !('trimConc' in SWEEP_LABEL_EFFECTS[role]))
  return [...wholeSweepRoles, ...ROLES].flatMap((role) => names[role])[0] ?? ''
}

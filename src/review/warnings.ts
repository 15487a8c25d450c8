import { basename, dirname } from 'node:path/posix'
import { isMasterName, meantName } from '../files/locations.js'
import { type Finding, finding, isError } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../jobs/catalogue.js'
import type { Change, Plan } from '../plan/plan.js'
import { recipesOf } from '../plan/selection.js'
import { distinct } from '../values.js'
import { configWarnings, digestWarnings, runnerWarnings } from './config-warnings.js'
import { entryWarnings } from './entry-warnings.js'
import { launchWarnings } from './launch-warnings.js'

/** A master file saved as `.yml` would else lose its jobs in silence. */
export function ignoredFiles(paths: string[], { locations, settings }: Catalogue): Finding[] {
  const known = [locations.runners, locations.priority, locations.changelog, settings.file]
  return paths.flatMap((path) => {
    const meant = meantName(path)
    const isMaster = dirname(path) === locations.configDir && isMasterName(meant) && !isMasterName(path)
    if (!isMaster && (known.includes(path) || !known.includes(meant))) return []
    return finding(
      'ignored-file',
      { file: path, line: 1 },
      'This file is not read.',
      say`Rename it to ${basename(meant)}.`,
    )
  })
}

/** Keys that a change to `runners.yaml` leaves without their label. */
function strandedKeys({ catalogue, changes: { lostLabels } }: Change): Finding[] {
  const keys =
    lostLabels.length > 0 ? catalogue.keysWithText((text) => lostLabels.some((label) => text.includes(label))) : []
  return keys
    .flatMap((key) => catalogue.expand(key).config ?? [])
    .filter(({ fields }) => lostLabels.includes(fields.runner))
    .flatMap((config) => [...runnerWarnings(config, catalogue.runners)])
}

/** Only about what the change touches or selects. */
export async function changeWarnings(change: Change, plan: Plan, pullUrl?: string): Promise<Finding[]> {
  if (plan.findings.some(({ rule }) => rule === 'limit')) return []
  const { catalogue, comparison } = change
  const changed = [...change.changes.keys.values()]
  const selected = plan.selections.flatMap(({ keys, types }) => keys.flatMap((key) => recipesOf(catalogue, key, types)))
  const isSound = !plan.findings.some(isError)
  return [
    ...entryWarnings(change, plan, isSound, pullUrl),
    ...changed.flatMap((one) => [...digestWarnings(one)]),
    ...configWarnings(distinct([...selected, ...changed.flatMap(({ after }) => after)]), catalogue.runners),
    ...strandedKeys(change),
    ...(isSound ? await launchWarnings(change, plan) : []),
    ...ignoredFiles(
      comparison.changedPaths.filter((path) => comparison.head.files.has(path)),
      catalogue,
    ),
  ]
}

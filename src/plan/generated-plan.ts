import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { keyOf } from '../jobs/draft.js'
import { generate } from '../jobs/generator.js'
import { parseGenerator } from '../jobs/generator-options.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { distinct } from '../values.js'
import { draftsToRun, NO_PLAN, type Plan } from './plan.js'
import type { Modifiers } from './selection.js'

/** A generator command line as a plan. A job marked `run-eval` gives a benchmark job and an eval job. */
export async function planGenerated(
  revision: Revision,
  settings: Settings,
  line: string,
  modifiers: Modifiers,
): Promise<{ plan: Plan; catalogue: Catalogue }> {
  const flags = await parseGenerator(line)
  const options = {
    ...flags,
    allEvals: flags.allEvals || modifiers.allEvals,
    evalsOnly: flags.evalsOnly || modifiers.evalsOnly,
  }
  if (!options.evals && (options.allEvals || options.evalsOnly)) {
    refuse(
      'invalid-input',
      {},
      say`${'--no-evals'} excludes ${'all-evals'} and ${'evals-only'}.`,
      'Remove one of them.',
    )
  }
  const { catalogue, recipes, benchmarks, evals, idleVideoKeys } = await generate(revision, settings, options)
  const drafts = draftsToRun(benchmarks, evals, modifiers)
  const keys = distinct(drafts.map(keyOf))
  return { plan: { ...NO_PLAN, drafts, keys, recipes, idleVideoKeys }, catalogue }
}

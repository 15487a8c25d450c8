import { applyLevels, type Finding, isError } from '../findings/finding.js'
import { RULES } from './list.js'
import type { Rule } from './rule.js'
import type { Scope } from './scope.js'

/** The findings that reading raised and those of every check, as users see them. */
export async function runRules(scope: Scope, raised: Finding[]): Promise<Finding[]> {
  const levels = scope.catalogue.settings.rules
  const known = applyLevels(raised, levels)
  // Past a limit, even to look would cost too much.
  if (known.some(({ rule }) => rule === 'limit')) return known
  // `validate` has no plan that an error could have thinned.
  const mayEcho = scope.plan !== undefined && known.some(isError)
  const run = async ({ name, level, waits, check }: Rule): Promise<Finding[]> => {
    const findings: Finding[] = []
    if (!check || levels[name] === 'off' || (waits && mayEcho)) return findings
    for await (const found of check(scope)) findings.push({ rule: name, level, ...found })
    return findings
  }
  return applyLevels([...known, ...(await Promise.all(RULES.map(run))).flat()], levels)
}

import { applyLevels, type Finding } from '../findings/finding.js'
import type { Rule } from './rule.js'
import type { Scope } from './scope.js'

/** The findings that reading raised and those of every check, as users see them. */
export async function runRules(scope: Scope, raised: Finding[], rules: Rule[]): Promise<Finding[]> {
  const levels = scope.catalogue.settings.rules
  const run = async ({ name, level, waits, check }: Rule): Promise<Finding[]> => {
    const findings: Finding[] = []
    if (!check || levels[name] === 'off' || (waits && !scope.isSound)) return findings
    for await (const found of check(scope)) findings.push({ rule: name, level, ...found })
    return findings
  }
  return applyLevels([...raised, ...(await Promise.all(rules.map(run))).flat()], levels)
}

// Runs the rules' checks over a scope.

import { applyLevels, type Finding } from '../findings/finding.js'
import type { Rule } from './rule.js'
import type { Scope } from './scope.js'

async function runRule({ name, level, needsValidPlan, check }: Rule, scope: Scope): Promise<Finding[]> {
  const isOff = scope.catalogue.settings.rules[name] === 'off'
  if (!check || isOff || (needsValidPlan && !scope.isPlanValid)) return []
  const findings: Finding[] = []
  for await (const report of check(scope)) findings.push({ rule: name, level, ...report })
  return findings
}

/** Returns the findings that were `raised` while reading, and those of every check, at the levels of the settings. */
export async function runRules(scope: Scope, raised: Finding[], rules: Rule[]): Promise<Finding[]> {
  const findingsByRule = await Promise.all(rules.map((rule) => runRule(rule, scope)))
  return applyLevels([...raised, ...findingsByRule.flat()], scope.catalogue.settings.rules)
}

// Runs the rules' checks over a scope, and leaves out the findings that would tell the reader nothing new.

import { applyLevels, type Finding } from '../findings/finding.js'
import { mergeByCause } from './causes.js'
import { hideOldFaults } from './old-faults.js'
import type { Rule } from './rule.js'
import type { Scope } from './scope.js'

async function runCheck({ name, level, stopsJob, needsValidPlan, check }: Rule, scope: Scope): Promise<Finding[]> {
  const isOff = scope.catalogue.settings.rules[name] === 'off'
  if (!check || isOff || (needsValidPlan && !scope.isPlanValid)) return []
  const findings: Finding[] = []
  for await (const report of check(scope)) findings.push({ rule: name, level, stopsJob, ...report })
  return findings
}

async function runChecks(rules: Rule[], scope: Scope): Promise<Finding[]> {
  const findingsByRule = await Promise.all(rules.map((rule) => runCheck(rule, scope)))
  return applyLevels(findingsByRule.flat(), scope.catalogue.settings.rules)
}

/** Returns the findings that were `raised` while reading, and those of every check, at the levels of the settings. */
export async function runRules(scope: Scope, raised: Finding[], rules: Rule[]): Promise<Finding[]> {
  const checkBase = (ruleNames: Set<string>, baseScope: Scope): Promise<Finding[]> => {
    const namedRules = rules.filter(({ name }) => ruleNames.has(name))
    return runChecks(namedRules, baseScope)
  }
  const relevant = await hideOldFaults(await runChecks(rules, scope), scope, checkBase)
  const merged = mergeByCause(relevant, scope.change !== undefined)
  return applyLevels([...raised, ...merged], scope.catalogue.settings.rules)
}

// Reads the action's inputs, which `options.ts` declares, and refuses combinations that make no sense.

import { getInput } from '@actions/core'
import { asFindings, type Finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { type InputValues, listOptions } from '../options.js'

export type Inputs = InputValues

function refuseCombination(message: string, fix = 'Remove one of them.'): never {
  refuse('invalid-input', {}, message, fix)
}

function checkCombinations(inputs: Inputs): void {
  const { ticket, command, shard, comments } = inputs
  if (ticket && command === 'plan' && shard === undefined) {
    refuseCombination(say`${'ticket'} is for a later call.`, say`Add ${'shard'}, or a ${'command'} such as ${'check'}.`)
  }
  if (inputs.reuse && shard !== undefined && !ticket) {
    const message = say`With ${'reuse'}, only the planning call knows what a ${'shard'} holds.`
    refuseCombination(message, say`Pass that call's ${'ticket'}.`)
  }
  if ((inputs.results || inputs.baseline) && command !== 'visualizer') {
    refuseCombination(say`${'results'} and ${'baseline'} are for the visualizer.`, say`Add ${'command: visualizer'}.`)
  }
  if (inputs.part !== undefined && command !== 'gather') {
    refuseCombination(say`${'part'} is for ${'gather'}.`, say`Add ${'command: gather'}.`)
  }
  if (inputs.job && command !== 'env') {
    refuseCombination(say`${'job'} is for ${'env'}.`, say`Add ${'command: env'}.`)
  }
  if (inputs.only && shard === undefined) {
    refuseCombination(say`${'only'} is for the call for a shard.`, say`Add ${'shard'}.`)
  }
  if (inputs.generate && inputs.baseRef) {
    refuseCombination(say`${'generate'} compares nothing, so it excludes ${'base-ref'}.`)
  }
  if (comments.includes('none') && comments.length > 1) {
    refuseCombination(say`${'comments'} has ${'none'} beside another word.`)
  }
}

/** Reports all invalid inputs at once, so that the user need not find them one run at a time. */
export function readInputs(): Inputs {
  const values: Record<string, unknown> = {}
  const findings: Finding[] = []
  for (const { field, name, option } of listOptions()) {
    // An empty input means its default, so that a reusable workflow can pass its own optional inputs through.
    const text = getInput(name) || option.defaultText
    try {
      values[field] = text && option.parse(text, name)
    } catch (thrown) {
      findings.push(...asFindings(thrown))
    }
  }
  if (findings.length > 0) throw new Refusal(findings)
  const inputs = values as Inputs
  checkCombinations(inputs)
  return { ...inputs, token: inputs.token ?? inputs.defaultToken }
}

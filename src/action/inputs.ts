import { getInput } from '@actions/core'
import { asFindings, type Finding, Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { namedOptions, type Values } from '../options.js'

export type Inputs = Values

function refuseClashes({
  ticket,
  command,
  shard,
  generate,
  baseRef,
  comments,
  reuse,
  results,
  baseline,
}: Inputs): void {
  const clash = (message: string, fix = 'Remove one of them.'): never => refuse('invalid-input', {}, message, fix)
  if (ticket && command === 'plan' && shard === undefined)
    clash(say`${'ticket'} is for a later call.`, say`Add ${'shard'}, or ${'command: visualizer'}.`)
  if (reuse && shard !== undefined && !ticket)
    clash(
      say`With ${'reuse'}, only the planning call knows what a ${'shard'} holds.`,
      say`Pass that call's ${'ticket'}.`,
    )
  if ((results || baseline) && command !== 'visualizer')
    clash(say`${'results'} and ${'baseline'} are for the visualizer.`, say`Add ${'command: visualizer'}.`)
  if (generate && baseRef) clash(say`${'generate'} compares nothing, so it excludes ${'base-ref'}.`)
  if (comments.includes('none') && comments.length > 1) clash(say`${'comments'} has ${'none'} beside another word.`)
}

export function readInputs(): Inputs {
  const findings: Finding[] = []
  const values = namedOptions().map(({ field, name, option }) => {
    // An empty input means its default, so that a caller can pass its own inputs through.
    const text = getInput(name) || option.fallback
    try {
      return [field, text && option.parse(text, name)]
    } catch (thrown) {
      findings.push(...asFindings(thrown))
      return [field]
    }
  })
  if (findings.length > 0) throw new Refusal(findings)
  const inputs: Inputs = Object.fromEntries(values)
  refuseClashes(inputs)
  return { ...inputs, token: inputs.token ?? inputs.defaultToken }
}

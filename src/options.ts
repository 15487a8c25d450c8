// Values of the options that the action takes as inputs and the command line as flags.
import { refuse } from './findings/finding.js'
import { say } from './findings/text.js'
import { SELECTORS, type Selector } from './plan/selection.js'

export const DEFAULT_SELECT = 'changelog, config'

function refuseOption(name: string, value: string, fix: string): never {
  refuse('invalid-input', {}, say`${name} cannot be ${value}.`, fix)
}

const words = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean)

export function choice<T extends string>(name: string, word: string, choices: readonly T[]): T {
  return choices.find((one) => one === word.toLowerCase()) ?? refuseOption(name, word, say`The choices are ${choices}.`)
}

/** A list of words, split at commas or line breaks. */
export function choiceList<T extends string>(name: string, text: string, choices: readonly T[]): T[] {
  const list = words(text)
  return (list.length > 0 ? list : [text]).map((word) => choice(name, word, choices))
}

export const selectOption = (text: string): Selector[] => choiceList('select', text, SELECTORS)

export function shardOption(text: string): number {
  return /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuseOption('shard', text, say`Give a number from ${'shards'}.`)
}

/** A JSON list of words, or a plain one. */
export function criteriaOption(text: string): string[] {
  let list: unknown
  try {
    list = /^[[{"]/.test(text) ? JSON.parse(text) : words(text)
  } catch {
    // Refused below.
  }
  if (Array.isArray(list) && list.every((word) => typeof word === 'string'))
    return list.map((word) => word.toLowerCase())
  refuseOption('priority-criteria', text, say`Give a JSON list of words, such as ${'["fp4", "agentic"]'}.`)
}

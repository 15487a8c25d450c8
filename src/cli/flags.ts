// The action's inputs, as flags.

import { Option as Flag, InvalidArgumentError } from 'commander'
import { asFindings, sentence } from '../findings/finding.js'
import { namedOptions } from '../options.js'

/** A value that the action would refuse as an input is wrong usage here. An empty one means the default. */
export function flagFor(field: string): Flag {
  const [{ name, option }] = namedOptions().filter((one) => one.field === field) as [ReturnType<typeof namedOptions>[0]]
  const { value, about = option.about } = option.flag ?? {}
  const help = about.replace(/^\w(?![A-Z])/, (letter) => letter.toLowerCase()).replace(/`|\.$/g, '')
  if (!value) return new Flag(`--${name}`, help)
  const flag = new Flag(`--${name} <${value}>`, help).argParser((text: string, fallback: unknown) => {
    try {
      return text.trim() ? option.parse(text.trim(), name) : fallback
    } catch (thrown) {
      throw new InvalidArgumentError(asFindings(thrown).map(sentence).join(' '))
    }
  })
  return option.fallback ? flag.default(option.parse(option.fallback, name), option.fallback) : flag
}

export const planFlags = (): Flag[] =>
  namedOptions()
    .filter(({ option }) => option.flag)
    .map(({ field }) => (field === 'generate' ? flagFor(field).conflicts('baseRef') : flagFor(field)))

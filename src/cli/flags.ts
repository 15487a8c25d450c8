// The flags that several commands share. Most are made from the action's inputs in options.ts,
// so that a flag and its input have one name, one default and one parser.

import { Option as Flag, InvalidArgumentError } from 'commander'
import { trimToPullRequest } from '../changelog/edit/helper-form.js'
import { asFindings, formatFinding } from '../findings/finding.js'
import { listOptions } from '../options.js'

/** Rewrites an input's description in the style of a help page: lower case first, no backticks, no full stop. */
function toHelpText(description: string): string {
  // An acronym, such as "JSON", keeps its capitals.
  const uncapitalized = description.replace(/^\w(?![A-Z])/, (letter) => letter.toLowerCase())
  return uncapitalized.replaceAll('`', '').replace(/\.$/, '')
}

/**
 * The flag for one of the action's inputs, by its field in `OPTIONS`, such as `baseRef`.
 * A value that the action would refuse is a usage error here. An empty value means the default, as it does there.
 */
export function inputFlag(field: string): Flag {
  const input = listOptions().find((candidate) => candidate.field === field)
  if (!input) throw new Error(`There is no input ${field}.`)
  const { name, option } = input
  const help = toHelpText(option.flag?.about ?? option.about)
  const valueName = option.flag?.value
  if (!valueName) return new Flag(`--${name}`, help)

  const flag = new Flag(`--${name} <${valueName}>`, help).argParser((text: string, previous: unknown) => {
    try {
      return text.trim() ? option.parse(text.trim(), name) : previous
    } catch (thrown) {
      throw new InvalidArgumentError(asFindings(thrown).map(formatFinding).join(' '))
    }
  })
  return option.defaultText ? flag.default(option.parse(option.defaultText, name), option.defaultText) : flag
}

/** A flag for every input that is also a flag of `plan`. */
export function planFlags(): Flag[] {
  const inputs = listOptions().filter(({ option }) => option.flag)
  return inputs.map(({ field }) => (field === 'generate' ? inputFlag(field).conflicts('baseRef') : inputFlag(field)))
}

/** `--format`, whose default is `text`. */
export function formatFlag(formats: string[]): Flag {
  return new Flag('--format <format>', 'how to print it').choices(formats).default('text')
}

function parseLink(text: string): string {
  const link = text.trim()
  if (!/^(?:XXX|https?:\/\/\S+)$/i.test(link)) throw new InvalidArgumentError("Give the pull request's full URL.")
  return trimToPullRequest(link)
}

export function prLinkFlag(help = "the pull request's link"): Flag {
  return new Flag('--pr-link <url>', help).argParser(parseLink)
}

export function changelogFileFlag(): Flag {
  return new Flag('--changelog-file <file>', 'the changelog (default: perf-changelog.yaml)')
}

// The action's inputs, for action.yml and for the docs.
import { stringify } from 'yaml'
import { listOptions } from '../../src/options.ts'
import { replacePart, replaceTable } from './pages.mjs'

export function withInputsSection(actionYaml) {
  const inputs = listOptions().map(({ name, option }) => [
    name,
    { description: option.about, default: option.expression ?? option.defaultText },
  ])
  const section = stringify({ inputs: Object.fromEntries(inputs) }, { lineWidth: 0, singleQuote: false })
  return replacePart(actionYaml, /^inputs:\n(?: .*\n)*/m, section)
}

function describeDefault({ expression, defaultText }) {
  if (expression) return "the workflow's"
  return defaultText ? `\`${defaultText}\`` : 'none'
}

export function withInputsTable(page) {
  const rows = listOptions().map(({ name, option }) => [`\`${name}\``, describeDefault(option), option.about])
  return replaceTable(page, ['Input', 'Default', 'Meaning'], rows)
}

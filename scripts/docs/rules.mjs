// The rules page: the tables of all rules, and those examples from test/rules/examples/ that have an explanation.
import { diffLines } from 'diff'
import { RULES } from '../../src/rules/list.ts'
import { EXAMPLE_RULES, expectedOutputOf, readExample } from '../../test/support/rule-examples.mjs'
import { edited } from '../../test/support/sample.mjs'
import { replacePart, replaceTable } from './pages.mjs'

function tableRows(wantedLevel) {
  const rules = RULES.filter(({ level }) => level === wantedLevel)
  return rules.map(({ name, about, except }) => [`\`${name}\``, except ? `${about} It skips ${except}.` : about])
}

/** The lines that the example adds and removes, with no context. */
function changedLines({ files, change }) {
  const after = edited(files, change)
  const lines = []
  for (const path of Object.keys(change)) {
    lines.push(`# ${path}`)
    for (const { added, removed, value } of diffLines(files[path] ?? '', after[path] ?? '')) {
      if (!added && !removed) continue
      for (const line of value.split('\n').filter(Boolean)) lines.push(`${added ? '+' : '-'}${line}`)
    }
  }
  return lines.join('\n')
}

/** Without its file, line and rule, which the section shows already. */
function findingOf(rule) {
  const lines = expectedOutputOf(rule).split('\n')
  const line = lines.find((text) => text.endsWith(` [${rule}]`))
  if (!line) throw new Error(`The example of ${rule} does not raise that rule.`)
  return line.replace(/^.*?(?:error|warning): /, '').replace(` [${rule}]`, '')
}

function exampleSection(rule) {
  const example = readExample(rule)
  if (!example.explanation) return []
  const diff = changedLines(example)
  const paragraphs = [`### ${rule}`, example.explanation, diff && `\`\`\`diff\n${diff}\n\`\`\``, `> ${findingOf(rule)}`]
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`
}

export function withRulesAndExamples(page) {
  const withErrors = replaceTable(page, ['Error', 'Means'], tableRows('error'))
  const withTables = replaceTable(withErrors, ['Warning', 'Means'], tableRows('warning'))
  const names = RULES.map(({ name }) => name).filter((name) => EXAMPLE_RULES.includes(name))
  // The examples run from the first third-level heading to the end of the page.
  return replacePart(withTables, /^### .*/ms, names.flatMap(exampleSection).join('\n'))
}

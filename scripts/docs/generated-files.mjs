// Each generated file's path, with a function that returns the text that it should have.
// `npm run docs` writes them, and tests fail while a file differs.
import { EXAMPLE_RULES, outputPathOf, runExample } from '../../test/support/rule-examples.mjs'
import { withInputsSection, withInputsTable } from './inputs.mjs'
import { read } from './pages.mjs'
import { withRulesAndExamples } from './rules.mjs'
import { withCommandOutputs } from './walk-through.mjs'

export const EXAMPLE_OUTPUTS = Object.fromEntries(
  EXAMPLE_RULES.map((rule) => [outputPathOf(rule), () => runExample(rule)]),
)

/** These are written by hand, apart from the sections that the function replaces. */
const PAGE_UPDATES = {
  'action.yml': withInputsSection,
  'docs/action.md': withInputsTable,
  'docs/rules.md': withRulesAndExamples,
  'docs/first-pull-request.md': withCommandOutputs,
}

export const PAGES = Object.fromEntries(
  Object.entries(PAGE_UPDATES).map(([path, update]) => [path, () => update(read(path))]),
)

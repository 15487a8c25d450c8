// Every input of the action, and the flag of `plan` that some of them are. action.yml and the docs are made from this.

import { refuse } from './findings/finding.js'
import { say } from './findings/text.js'
import { SELECTORS } from './plan/selection.js'
import { DEFAULT_SETTINGS_FILE, repositoryPath } from './project/settings.js'
import { REUSE_WORDS } from './reuse/decision.js'
import { readTicket } from './sweep/ticket.js'

export interface Option<T = unknown> {
  about: string
  /** What an empty value means, as a user would write it. */
  fallback?: string
  /** A default that only the runner can fill in. */
  expression?: string
  parse(text: string, name: string): T
  /** Where `plan` has it too: the word for its value, and what differs on the command line. */
  flag?: { value?: string; about?: string }
}

function refuseOption(name: string, value: string, fix: string): never {
  refuse('invalid-input', {}, say`${name} cannot be ${value}.`, fix)
}

const words = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean)

const lines = (text: string): string[] => text.split(/[\r\n]+/).flatMap((line) => line.trim() || [])

const asIs = (text: string): string => text

const oneOf =
  <const T extends string>(choices: readonly T[]) =>
  (word: string, name: string): T =>
    choices.find((one) => one === word.toLowerCase()) ?? refuseOption(name, word, say`The choices are ${choices}.`)

/** A list of words, split at commas or line breaks. */
const someOf =
  <const T extends string>(choices: readonly T[]) =>
  (text: string, name: string): T[] =>
    (words(text).length > 0 ? words(text) : [text]).map((word) => oneOf(choices)(word, name))

const wholeNumber =
  (fix: string) =>
  (text: string, name: string): number =>
    /^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuseOption(name, text, fix)

/** A JSON list of words, or a plain one. */
function criteria(text: string, name: string): string[] {
  let list: unknown
  try {
    list = /^[[{"]/.test(text) ? JSON.parse(text) : words(text)
  } catch {
    // Refused below.
  }
  if (Array.isArray(list) && list.every((word) => typeof word === 'string'))
    return list.map((word) => word.toLowerCase())
  refuseOption(name, text, say`Give a JSON list of words, such as ${'["fp4", "agentic"]'}.`)
}

const SWITCH = {
  fallback: 'false',
  parse: (text: string, name: string): boolean =>
    ['true', 'yes'].includes(oneOf(['true', 'false', 'yes', 'no'])(text, name)),
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
const WORKFLOW_TOKEN = { expression: '${{ github.token }}', parse: asIs }

export const OPTIONS = {
  command: {
    about: "`plan`, or `visualizer` to post the run's results.",
    fallback: 'plan',
    parse: oneOf(['plan', 'visualizer']),
  },
  token: { about: 'For the API. Not needed when the clone has both commits and nothing is posted.', ...WORKFLOW_TOKEN },
  select: {
    about: 'What selects a key: a new `changelog` entry, a changed `config`, changed launch `scripts`.',
    fallback: 'changelog, config',
    parse: someOf(SELECTORS),
    flag: { value: 'list' },
  },
  baseRef: {
    about: "Compare the head against its merge base with this ref, in place of the event's base.",
    parse: asIs,
    flag: { value: 'ref', about: 'Compare against the merge base with this (default: the default branch).' },
  },
  headRef: {
    about: "Plan this ref, in place of the event's head.",
    parse: asIs,
    flag: { value: 'ref', about: 'Plan this commit (default: the work tree, with uncommitted edits).' },
  },
  pullRequest: {
    about: "A pull request's number, for a run that a dispatch or a comment starts.",
    parse: (text, name) => wholeNumber("Give the pull request's number.")(text.replace(/^#/, ''), name),
  },
  generate: {
    about: 'A `full-sweep` or `test-config` command line to plan in place of a comparison.',
    parse: asIs,
    flag: { value: 'command' },
  },
  jobsFrom: {
    about: 'A JSON file that your own generator wrote. Its jobs are the plan.',
    parse: asIs,
    flag: { value: 'file' },
  },
  trimConc: { about: 'Keep only the lowest concurrency of each recipe.', ...SWITCH, flag: {} },
  allEvals: { about: 'Evaluate every job that can be.', ...SWITCH, flag: {} },
  evalsOnly: { about: 'Run evals and no benchmarks.', ...SWITCH, flag: {} },
  requireLabel: { about: 'Give a pull request jobs only when it has a sweep label.', ...SWITCH },
  reuse: {
    about: 'Leave out jobs that have passed: on a later push (`pull-request`), after the `merge`, or by a `command`.',
    parse: someOf(REUSE_WORDS),
  },
  comments: {
    about: 'Which comments `plan` posts, or `none`.',
    fallback: 'contribution, plan',
    parse: someOf(['contribution', 'plan', 'none']),
  },
  shard: {
    about: 'A number from `shards`. Every job output then holds only that shard, and nothing is posted.',
    parse: wholeNumber(say`Give a number from ${'shards'}.`),
    flag: { value: 'n', about: 'Only this shard, for the formats matrix and search-space.' },
  },
  ticket: {
    about: "The planning call's `ticket`. With it, a call for a `shard` or the visualizer needs no other input.",
    parse: readTicket,
  },
  results: { about: "For the visualizer: this run's result files, or folders of them, one a line.", parse: lines },
  baseline: { about: 'The same for the rows to compare them with, such as the published ones.', parse: lines },
  priorityCriteria: {
    about: 'A JSON list of words. Only the priority adjustments that it names count.',
    parse: criteria,
    flag: { value: 'json' },
  },
  settings: {
    about: 'The settings file. The default one is optional.',
    fallback: DEFAULT_SETTINGS_FILE,
    parse: repositoryPath,
  },
  defaultToken: { about: "Leave this alone. It lets an empty `token` mean the workflow's.", ...WORKFLOW_TOKEN },
} satisfies Record<string, Option>

type Options = typeof OPTIONS

/** Each option's value. One without a fallback may be absent. */
export type Values = {
  [Name in keyof Options]:
    | ReturnType<Options[Name]['parse']>
    | (Options[Name] extends { fallback: string } ? never : undefined)
}

/** The options under the names that users write. */
export const namedOptions = (): { field: string; name: string; option: Option }[] =>
  Object.entries(OPTIONS).map(([field, option]) => ({
    field,
    name: field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    option,
  }))

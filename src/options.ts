// Declares every input of the action: its description, its default, and how its text is parsed. Some are also flags
// of `sweep-matrix plan`. `npm run docs` writes action.yml and the docs' table of inputs from this list.

import { refuse } from './findings/finding.js'
import { say } from './findings/text.js'
import { SELECTORS } from './plan/selection.js'
import { DEFAULT_SETTINGS_FILE, normalizeRepositoryPath } from './project/settings.js'
import { REUSE_MODES } from './reuse/target.js'
import { readTicket } from './sweep/ticket.js'
import { type Fields, isMap } from './values.js'

export interface Option<T = unknown> {
  /** The description that users read. */
  about: string
  /** The default, as a user would write it. An empty value means this too. */
  defaultText?: string
  /** A default that is a workflow expression, which only the runner can evaluate. */
  expression?: string
  /** Refuses text that is not a valid value. `name` is the input's name, for the message. */
  parse(text: string, name: string): T
  /** Makes it a flag of `plan` too. `value` is the placeholder in the help, and `about` replaces the description. */
  flag?: { value?: string; about?: string }
}

function refuseOption(name: string, value: string, fix: string): never {
  refuse('invalid-input', {}, say`${name} cannot be ${value}.`, fix)
}

const splitWords = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean)

function splitLines(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean)
}

const asIs = (text: string): string => text

/** A parser for one word out of `choices`, in any letter case. */
function oneOf<const T extends string>(choices: readonly T[]): Option<T>['parse'] {
  return (word, name) =>
    choices.find((choice) => choice === word.toLowerCase()) ??
    refuseOption(name, word, say`The choices are ${choices}.`)
}

/** A parser for a list of such words, separated by commas, spaces or line breaks. */
function someOf<const T extends string>(choices: readonly T[]): Option<T[]>['parse'] {
  const parseWord = oneOf(choices)
  return (text, name) => {
    const words = splitWords(text)
    // Text that is only commas has no words, and must be refused rather than taken for an empty list.
    return (words.length > 0 ? words : [text]).map((word) => parseWord(word, name))
  }
}

/** A parser for a number from 1 up. */
function wholeNumber(fix: string): Option<number>['parse'] {
  return (text, name) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : refuseOption(name, text, fix))
}

/** Broken JSON gives undefined, and so gets the same refusal as JSON of the wrong type. */
function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Takes a JSON list of words, or words separated by commas. */
function parseCriteria(text: string, name: string): string[] {
  const list = /^[[{"]/.test(text) ? tryParseJson(text) : splitWords(text)
  if (Array.isArray(list) && list.every((word) => typeof word === 'string')) {
    return list.map((word) => word.toLowerCase())
  }
  refuseOption(name, text, say`Give a JSON list of words, such as ${'["fp4", "agentic"]'}.`)
}

/** Takes one job as JSON. */
function parseJob(text: string, name: string): Fields {
  const job = tryParseJson(text)
  // Every job has one of these, and a matrix that holds the job under some name has neither.
  if (isMap(job) && ('runner' in job || 'kind' in job)) return job
  const fix = say`Give one job as JSON: ${'toJSON(matrix)'}, or ${'toJSON(matrix.config)'} if your matrix calls it ${'config'}.`
  refuseOption(name, text, fix)
}

/** An input that is on or off. */
const SWITCH = {
  defaultText: 'false',
  parse: (text: string, name: string): boolean =>
    ['true', 'yes'].includes(oneOf(['true', 'false', 'yes', 'no'])(text, name)),
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: this is the runner's syntax.
const WORKFLOW_TOKEN = { expression: '${{ github.token }}', parse: asIs }

const OPTIONS = {
  command: {
    about:
      "`plan` the jobs, export one job's variables with `env`, `gather` reused results into this run, `check` that every job has passed, or post the results with `visualizer`.",
    defaultText: 'plan',
    parse: oneOf(['plan', 'env', 'gather', 'check', 'visualizer']),
  },
  token: { about: 'For the API. Not needed when the clone has both commits and nothing is posted.', ...WORKFLOW_TOKEN },
  select: {
    about: 'What selects a key: a new `changelog` entry, a changed `config`, changed launch `scripts`.',
    defaultText: 'changelog, config',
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
  sweepDrafts: { about: 'Run a draft too, once it has a sweep label.', ...SWITCH },
  reuse: {
    about: 'Leave out jobs that have passed: on a later push (`pull-request`), after the `merge`, or by a `command`.',
    parse: someOf(REUSE_MODES),
  },
  comments: {
    about: 'Which comments `plan` posts, or `none`.',
    defaultText: 'contribution, plan',
    parse: someOf(['contribution', 'plan', 'none']),
  },
  shard: {
    about: 'A number from `shards`. Every job output then holds only that shard, and nothing is posted.',
    parse: wholeNumber(say`Give a number from ${'shards'}.`),
    flag: { value: 'n', about: 'Only this shard, for the formats matrix and search-space.' },
  },
  only: {
    about: "With `shard`: keep only each key's `canaries`, or only the `remaining` jobs.",
    parse: oneOf(['canaries', 'remaining']),
  },
  ticket: {
    about: "The planning call's `ticket`. With it, a later call of the same run needs no other input.",
    parse: readTicket,
  },
  job: { about: 'For `env`: one job as JSON, such as `toJSON(matrix)` gives.', parse: parseJob },
  part: {
    about: 'For `gather`: a number from `gather-parts`. Without it, one call copies everything.',
    parse: wholeNumber(say`Give a number from ${'gather-parts'}.`),
  },
  results: { about: "For the visualizer: this run's result files, or folders of them, one a line.", parse: splitLines },
  baseline: { about: 'The same for the rows to compare them with, such as the published ones.', parse: splitLines },
  priorityCriteria: {
    about: 'A JSON list of words. Only the priority adjustments that it names count.',
    parse: parseCriteria,
    flag: { value: 'json' },
  },
  settings: {
    about: 'The settings file. The default one is optional.',
    defaultText: DEFAULT_SETTINGS_FILE,
    parse: normalizeRepositoryPath,
  },
  defaultToken: { about: "Leave this alone. It lets an empty `token` mean the workflow's.", ...WORKFLOW_TOKEN },
} satisfies Record<string, Option>

type Options = typeof OPTIONS

/** The parsed value of each input. An input without a default may be undefined. */
export type InputValues = {
  [Name in keyof Options]:
    | ReturnType<Options[Name]['parse']>
    | (Options[Name] extends { defaultText: string } ? never : undefined)
}

/** Each option with its field in the code (`baseRef`) and the name that users write (`base-ref`). */
export const listOptions = (): { field: string; name: string; option: Option }[] =>
  Object.entries(OPTIONS).map(([field, option]) => ({
    field,
    name: field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`),
    option,
  }))

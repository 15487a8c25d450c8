// The rules that have no check of their own. The code that reads input raises them as it goes, with `finding` or
// `refuse`. Their descriptions here also fill docs/rules.md.

import { lookUp } from '../values.js'

export type Level = 'error' | 'warning'

export interface RuleFacts {
  level: Level
  /** Whether the settings may not change the level, because ignoring the rule would give wrong or missing jobs. */
  fixed: boolean
  /** One sentence on what the rule finds, for docs/rules.md. */
  about: string
  /** The cases that it skips on purpose, for docs/rules.md. */
  except?: string
}

const error = (about: string): RuleFacts => ({ level: 'error', fixed: true, about })
const warning = (about: string): RuleFacts => ({ level: 'warning', fixed: false, about })

export const RAISED_RULES = {
  'yaml-syntax': error('A file is not valid YAML, or not UTF-8.'),
  'conflict-marker': error('A file holds merge conflict markers.'),
  'tab-indent': error('A line is indented with a tab or a no-break space.'),
  'duplicate-key': error('A key or field appears twice.'),
  'unknown-field': error(
    'A field is a typo for a known one, or is new in this change and not declared in `extra-fields`.',
  ),
  'missing-field': error('A required field is absent.'),
  'invalid-value': error('A value has the wrong type, is out of range, or holds a character that pasting left in it.'),
  'conflicting-fields': error('Fields contradict each other.'),
  'unsupported-layout': error(
    'A key has agentic rows in the layout from before July 2026, or a new entry is in a file of its own.',
  ),
  'hardware-facts': error(
    "DRAM offload or `node-count` lacks the runner's facts, or a job that offloads does not fit its nodes.",
  ),
  'unknown-key': error('A key or pattern matches no key.'),
  'append-only': error('An `append-only` change does more, or less, than add points.'),
  'old-entry-changed': { ...error('An old changelog entry was edited or removed.'), fixed: false },
  'missing-file': error('There is no master file, or a named file does not exist.'),
  'hidden-folder': error('A change makes a second config folder hide the first.'),
  'lost-shard': error('A shard call gives no jobs, or other jobs than the planning call promised.'),
  'unknown-ref': error('A ref names no commit, or two commits share no history.'),
  unreadable: error('A commit or file could not be read, or written.'),
  'invalid-input': error('An input, flag or event cannot be used.'),
  'conflicting-labels': error('A pull request has two sweep labels.'),
  'invalid-reuse': error("A maintainer's reuse command names no run that can be reused."),
  'lost-result': error('A reused result is gone, or `gather` finds another artifact with its name.'),
  'unpassed-jobs': error('`check` finds a job that has not passed.'),
  limit: error('A file or plan is past a limit.'),
  'internal-error': error('A bug in sweep-matrix itself.'),
  'broken-base': warning('A file does not parse at the base, so it cannot be compared.'),
  'default-branch': warning(
    'A comment on a pull request started a run that was given no ref, and so plans the default branch.',
  ),
  'stale-reuse': warning(
    'A run that a maintainer vouched for has failed jobs or jobs outside the plan, or its files have changed since.',
  ),
  'reuse-setup': warning('Earlier jobs have no id in their names, or no artifact that is known to be theirs.'),
  'slower-curve': warning("A curve of the run's results is `slower` than the baseline's, or `mixed`."),
  'lost-points': {
    ...warning(
      "A curve's best throughput or interactivity is over 20% short of the baseline's, at a point that the run lacks.",
    ),
    except: '`append-only` and trimmed runs',
  },
  'lower-score': warning('An eval score is below the published one by over three standard errors.'),
  'unusable-results': warning(
    'A file of the results or the baseline cannot be read, they hold no usable row, or a result is of a failed benchmark.',
  ),
  'api-warning': {
    ...warning('The step went on without something optional, such as a comment or reuse.'),
    fixed: true,
  },
} satisfies Record<string, RuleFacts>

export type RaisedRule = keyof typeof RAISED_RULES
/** The `rules:` map of the settings. */
export type RuleLevels = Record<string, Level | 'off'>

export const hasFixedLevel = (rule: string): boolean => lookUp<RuleFacts>(RAISED_RULES, rule)?.fixed ?? false

export type Level = 'error' | 'warning'

interface Rule {
  level: Level
  /** Going on past this would give wrong or missing jobs, so the settings cannot lower it. */
  fixed: boolean
  about: string
}

const error = (about: string): Rule => ({ level: 'error', fixed: true, about })
const warning = (about: string): Rule => ({ level: 'warning', fixed: false, about })

/** Every rule. A test holds docs/rules.md to this table. */
export const RULES = {
  'yaml-syntax': error('A file is not valid YAML, or not UTF-8.'),
  'conflict-marker': error('A file holds merge conflict markers.'),
  'tab-indent': error('A line is indented with a tab or a no-break space.'),
  'duplicate-key': error('A key or field stands twice.'),
  'unknown-field': error('A field is neither known nor declared in `extra-fields`.'),
  'missing-field': error('A required field is absent.'),
  'invalid-value': error('A value has the wrong type or is out of range.'),
  'conflicting-fields': error('Fields contradict each other.'),
  'unsupported-layout': error('A key has agentic rows in the layout from before July 2026.'),
  'hardware-facts': error("DRAM offload lacks the runner's facts, or does not fit its nodes."),
  'unknown-key': error('A key or pattern matches no key.'),
  'append-only': error('An `append-only` change does more, or less, than add points.'),
  'old-entry-changed': { ...error('An old changelog entry was edited or removed.'), fixed: false },
  'missing-file': error('There is no master file, or a named file does not exist.'),
  'unknown-ref': error('A ref names no commit, or two commits share no history.'),
  unreadable: error('A commit or file could not be read, or written.'),
  'invalid-input': error('An input, flag or event cannot be used.'),
  'conflicting-labels': error('A pull request has two sweep labels.'),
  limit: error('A file or plan is past a limit.'),
  'internal-error': error('A fault in sweep-matrix itself.'),
  'no-entry': warning('A key has new points, and no new entry covers them.'),
  'broken-base': warning('A file does not parse at the base, so it cannot be compared.'),
  'ignored-file': warning('A file is named almost like one that is read.'),
  'missing-kv-transfer': warning('A `disagg` row has no `kv-p2p-transfer`.'),
  'digest-dropped': warning('An image loses its `@sha256:` digest.'),
  'duplicate-point': warning('The same point would run twice.'),
  'unknown-runner': warning('`runners.yaml` lacks the runner of a key.'),
  'unusual-length': warning('A length is neither 1k1k nor 8k1k.'),
  'empty-entry': warning('An entry yields no job.'),
  'lost-evals': warning('A key loses its evals to a neighbour.'),
  'pr-link': warning("A `pr-link` is a placeholder or another pull request's."),
  'cut-description': warning('An unquoted description is cut at `#`.'),
  'unknown-priority-field': warning('The priority policy has a field that is not read.'),
  'missing-script': warning('A selected key has no launch script, or has lost its recipe file.'),
  'shadowed-script': warning('An edited script is shadowed by a more specific one.'),
  'unread-variable': warning('New points set `ep` or `dp-attn`, and their script never reads it.'),
  'launch-file-not-run': warning('A launch file changed, and its keys do not run.'),
  'matrix-too-big': warning("A plan is past GitHub's limits for one matrix."),
  'api-warning': { ...warning('A request failed that the plan can do without, as for a comment.'), fixed: true },
} satisfies Record<string, Rule>

export type RuleName = keyof typeof RULES
export type RuleLevels = Partial<Record<RuleName, Level | 'off'>>

export const isRule = (name: string): name is RuleName => Object.hasOwn(RULES, name)

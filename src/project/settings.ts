import { normalize } from 'node:path/posix'
import { type Finding, finding, Refusal } from '../findings/finding.js'
import type { RuleFacts, RuleLevels } from '../findings/raised.js'
import { say, suggest } from '../findings/text.js'
import type { SettingsFile } from '../generated/settings.js'
import { settingsSchema } from '../generated/validators.js'
import { MAX_JOBS } from '../limits.js'
import type { Revision } from '../revisions/revision.js'
import { asList, type Fields, isMap } from '../values.js'
import { type Content, wholeFile } from '../yaml/parts.js'
import { normalizeLabel } from './labels.js'
import { pastedFault } from './pasted.js'
import { check } from './schema.js'
import { readSource, requireSource } from './source.js'

export const DEFAULT_SETTINGS_FILE = '.github/sweep-matrix.yaml'

type Lists<Name extends keyof SettingsFile> = Record<keyof NonNullable<SettingsFile[Name]>, string[]>

export type ExtraFields = Lists<'extra-fields'>
export type LabelNames = Lists<'labels'>

export type EvalSuite = { 'eval-framework': string; 'eval-suite': string }

export interface Settings {
  file: string
  configDir?: string
  changelogFile?: string
  runnersFile?: string
  priorityFile?: string
  extraFields: ExtraFields
  rules: RuleLevels
  launchFiles: Lists<'launch-files'>
  /** In lower case, like the labels of a pull request once we have read them: GitHub ignores their case. */
  labels: LabelNames
  /** By model prefix. */
  vendorEvals: Map<string, EvalSuite>
  maxJobs: number
  reuseDays: number
  visualizerUrl: string
  contributionTemplate?: string
}

const scriptsIn = (folder: string, names: string[]): string[] => names.map((name) => `benchmarks/${folder}/${name}.sh`)
const STEM = '{model-prefix}_{precision}_{hw}'
const SINGLE_NODE = [`${STEM}_{framework}{mtp}`, `${STEM}{mtp}`]
const MULTI_NODE = [`${STEM}_{framework}`, `${STEM}_{framework}-disagg`]
const PLACEHOLDERS = ['{model-prefix}', '{precision}', '{hw}', '{framework}', '{mtp}']

const LAUNCH_FILES: Lists<'launch-files'> = {
  'single-node': [...scriptsIn('single_node/fixed_seq_len', SINGLE_NODE), ...scriptsIn('single_node', SINGLE_NODE)],
  agentic: scriptsIn('single_node/agentic', SINGLE_NODE),
  'multi-node': scriptsIn('multi_node', MULTI_NODE),
  'multi-node-agentic': [...scriptsIn('multi_node/agentic', MULTI_NODE), ...scriptsIn('multi_node', MULTI_NODE)],
}

const LABELS: LabelNames = {
  'sweep-enabled': ['sweep-enabled'],
  'full-sweep-enabled': ['full-sweep-enabled'],
  'full-sweep-fail-fast': ['full-sweep-fail-fast'],
  'non-canary-full-sweep-enabled': ['non-canary-full-sweep-enabled'],
  'full-sweep-fail-fast-no-canary': ['full-sweep-fail-fast-no-canary'],
  'all-evals': ['all-evals'],
  'evals-only': ['evals-only'],
  related: ['agentx-fast'],
}

const VENDOR_EVALS: Record<string, EvalSuite> = {
  kimik3: { 'eval-framework': 'kimi-vendor', 'eval-suite': 'kimi_tool_call_schema_full' },
  minimaxm3: { 'eval-framework': 'minimax-vendor', 'eval-suite': 'minimax_m3_full' },
}

/** Job fields that we work out. An extra field of such a name would be overwritten, or would misdirect the job. */
export const COMPUTED_FIELDS = [
  ...['conc', 'exp-name', 'max-model-len', 'scenario-type', 'total-cpu-dram-gb', 'node-count', 'recipe-fingerprint'],
  ...['run-eval', 'eval-only', 'eval-conc', 'eval-all-concs', 'priority', 'queue-token', 'skip-queue-pr'],
  ...['config-key', 'kind', 'gpus', 'name'],
]

/** A path as git spells it, however it was typed. */
export const repositoryPath = (path: string): string => normalize(path.replaceAll('\\', '/')).replace(/(?<=.)\/$/, '')

function lists<Name extends string>(
  defaults: Record<Name, string[]>,
  written: Partial<Record<Name, string | string[]>> = {},
): Record<Name, string[]> {
  const names = Object.keys(defaults) as Name[]
  return Object.fromEntries(names.map((name) => [name, asList(written[name] ?? defaults[name])])) as Record<
    Name,
    string[]
  >
}

function inLowerCase(labels: LabelNames): LabelNames {
  const entries = Object.entries(labels).map(([role, names]) => [role, names.map(normalizeLabel)])
  return Object.fromEntries(entries) as LabelNames
}

const isSuite = (value: unknown): value is EvalSuite => isMap(value)

/** The written table adds to ours, so that naming one prefix cannot cost another its evals. */
function vendorEvals(written: Fields = {}): Settings['vendorEvals'] {
  const all = Object.entries({ ...VENDOR_EVALS, ...written })
  return new Map(all.flatMap(([prefix, suite]) => (isSuite(suite) ? [[prefix, suite] as const] : [])))
}

function withDefaults(file: string, written: SettingsFile): Settings {
  const path = (value?: string): string | undefined => value && repositoryPath(value)
  return {
    file,
    configDir: path(written['config-dir']),
    changelogFile: path(written['changelog-file']),
    runnersFile: path(written['runners-file']),
    priorityFile: path(written['priority-file']),
    extraFields: lists({ config: [], scenario: [], row: [], worker: [], entry: [] }, written['extra-fields']),
    // YAML 1.1 reads the word off as false.
    rules: Object.fromEntries(Object.entries(written.rules ?? {}).map(([name, level]) => [name, level || 'off'])),
    launchFiles: lists(LAUNCH_FILES, written['launch-files']),
    labels: inLowerCase(lists(LABELS, written.labels)),
    vendorEvals: vendorEvals(written['vendor-evals']),
    maxJobs: written['max-jobs'] ?? MAX_JOBS,
    reuseDays: written['reuse-days'] ?? 30,
    visualizerUrl: (written['visualizer-url'] ?? 'https://inferencex.semianalysis.com').replace(/\/+$/, ''),
    contributionTemplate: path(written['contribution-template']),
  }
}

export const defaultSettings = (): Settings => withDefaults(DEFAULT_SETTINGS_FILE, {})

/** A rule as far as the settings need to know it: they may name it, and change its level unless that is fixed. */
export type KnownRule = RuleFacts & { name: string }

function* checkRuleLevels(levels: RuleLevels, knownRules: KnownRule[], { at }: Content): Generator<Finding> {
  const names = knownRules.map((rule) => rule.name)
  for (const [name, level] of Object.entries(levels)) {
    const rule = knownRules.find((known) => known.name === name)
    if (!rule) {
      const fix = `${suggest(name, names)}Correct or remove it.`
      yield finding('invalid-value', at('rules', name), say`${name} is not a rule.`, fix)
    } else if (rule.fixed && level !== rule.level) {
      yield finding(
        'invalid-value',
        at('rules', name),
        say`The level of ${name} cannot be changed.`,
        'Remove this line.',
      )
    }
  }
}

function* misuses(settings: Settings, { at }: Content): Generator<Finding> {
  const { extraFields, launchFiles } = settings
  for (const place of ['config', 'scenario', 'row'] as const) {
    for (const name of extraFields[place].filter((field) => COMPUTED_FIELDS.includes(field))) {
      yield finding(
        'invalid-value',
        at('extra-fields', place),
        say`Jobs already get a field ${name}.`,
        'Choose another name.',
      )
    }
  }
  const paths = {
    'config-dir': settings.configDir,
    'changelog-file': settings.changelogFile,
    'runners-file': settings.runnersFile,
    'priority-file': settings.priorityFile,
    'contribution-template': settings.contributionTemplate,
  }
  // A path may well have a space in it.
  const pasted = (path: string | undefined, ...field: string[]): Finding[] =>
    pastedFault(path?.replace(/(?<=\S) (?=\S)/g, '_'), say`${field.join('.')}`, () => at(...field))
  for (const [name, path] of Object.entries(paths)) yield* pasted(path, name)
  for (const [kind, patterns] of Object.entries(launchFiles)) {
    for (const pattern of patterns) yield* pasted(pattern, 'launch-files', kind)
    for (const word of patterns.flatMap((pattern) => pattern.match(/\{[^{}]*\}/g) ?? [])) {
      if (PLACEHOLDERS.includes(word)) continue
      yield finding(
        'invalid-value',
        at('launch-files', kind),
        say`${word} is not a placeholder.`,
        say`The choices are ${PLACEHOLDERS}.`,
      )
    }
  }
}

/**
 * Only the default file may be absent: a mistyped name would silently drop every setting.
 * The rules live in a higher folder, so the caller passes them in. Without them, `rules:` is not checked.
 */
export async function readSettings(
  revision: Revision,
  file: string = DEFAULT_SETTINGS_FILE,
  knownRules?: KnownRule[],
): Promise<Settings> {
  const source = await (file === DEFAULT_SETTINGS_FILE ? readSource : requireSource)(revision, file)
  const content = source && wholeFile(source)
  if (!content || content.value === null) return withDefaults(file, {})
  const { value, faults } = check<SettingsFile>(settingsSchema, content)
  const explained = faults.map(({ path, finding: fault }) =>
    path.length === 2 && path[0] === 'vendor-evals'
      ? { ...fault, fix: say`Write ${'{ eval-framework: …, eval-suite: … }'}, or ${'off'}.` }
      : fault,
  )
  if (faults.length > 0) throw new Refusal(explained)
  const settings = withDefaults(file, value)
  const ruleFindings = knownRules ? checkRuleLevels(settings.rules, knownRules, content) : []
  const findings = [...ruleFindings, ...misuses(settings, content)]
  if (findings.length > 0) throw new Refusal(findings)
  return settings
}

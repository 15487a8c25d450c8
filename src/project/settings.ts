// The settings with which a team adapts sweep-matrix to its repository. read-settings.ts reads them from their file.
// The defaults fit InferenceX. schemas/settings.schema.json describes each setting for users.

import { normalize } from 'node:path/posix'
import type { RuleLevels } from '../findings/raised.js'
import type { SettingsFile } from '../generated/settings.js'
import { MAX_JOBS } from '../limits.js'
import { asList, type Fields, isMap } from '../values.js'
import { normalizeLabel } from './labels.js'

export const DEFAULT_SETTINGS_FILE = '.github/sweep-matrix.yaml'

/** A section of the file in which every field is present, and is a list even if a single value was written. */
type ListSection<Name extends keyof SettingsFile> = Record<keyof NonNullable<SettingsFile[Name]>, string[]>

/** Fields that the team allows beside those of our schemas, by the place where they may appear. */
export type ExtraFields = ListSection<'extra-fields'>

/** For each of InferenceX's pull request labels, the labels that have its role in this repository. */
export type LabelNames = ListSection<'labels'>

/** Those of `labels` that change what a job does, as `agentx-fast` shortens it. The settings call them `related`. */
export function filterShorteningLabels(labels: string[], { related }: LabelNames): string[] {
  return labels.filter((label) => related.includes(label))
}

/** A model vendor's own accuracy tests, as the fields that an eval job gets. */
export type EvalSuite = { 'eval-framework': string; 'eval-suite': string }

/** The settings with their defaults filled in. An absent path is worked out for each revision, in locations.ts. */
export interface Settings {
  /** The path of the settings file, whether or not it exists. */
  file: string
  configDir?: string
  changelogFile?: string
  runnersFile?: string
  priorityFile?: string
  extraFields: ExtraFields
  /** Values that the team allows beside those of our schemas, by the name of their field. */
  extraValues: ListSection<'extra-values'>
  rules: RuleLevels
  /** For each kind of job, the path patterns of its launch file: the script that starts its benchmark. */
  launchFiles: ListSection<'launch-files'>
  /** In lower case, like the labels of a pull request once we have read them: GitHub ignores their case. */
  labels: LabelNames
  /** By model prefix. */
  vendorEvals: Map<string, EvalSuite>
  maxJobs: number
  /** For how many days a passed job may be reused. */
  reuseDays: number
  /** Globs of the code that takes part in every measurement, and that no script names. */
  sharedFiles: string[]
  /** Patterns of the artifacts that are logs, so that they do not count as a job's results. */
  nonResultArtifacts: string[]
  /** With no slash at the end. Absent if the team wants no links. */
  visualizerUrl?: string
  /** The path of the team's own text for the contribution comment. */
  contributionTemplate?: string
}

const SCRIPT_STEM = '{model-prefix}_{precision}_{hw}'
const SINGLE_NODE_SCRIPTS = [`${SCRIPT_STEM}_{framework}{mtp}`, `${SCRIPT_STEM}{mtp}`]
const MULTI_NODE_SCRIPTS = [`${SCRIPT_STEM}_{framework}`, `${SCRIPT_STEM}_{framework}-disagg`]

function listScriptPaths(folders: string[], names: string[]): string[] {
  return folders.flatMap((folder) => names.map((name) => `benchmarks/${folder}/${name}.sh`))
}

const DEFAULT_LAUNCH_FILES: Settings['launchFiles'] = {
  'single-node': listScriptPaths(['single_node/fixed_seq_len', 'single_node'], SINGLE_NODE_SCRIPTS),
  agentic: listScriptPaths(['single_node/agentic'], SINGLE_NODE_SCRIPTS),
  'multi-node': listScriptPaths(['multi_node'], MULTI_NODE_SCRIPTS),
  'multi-node-agentic': listScriptPaths(['multi_node/agentic', 'multi_node'], MULTI_NODE_SCRIPTS),
}

const DEFAULT_LABELS: LabelNames = {
  'sweep-enabled': ['sweep-enabled'],
  'full-sweep-enabled': ['full-sweep-enabled'],
  'full-sweep-fail-fast': ['full-sweep-fail-fast'],
  'non-canary-full-sweep-enabled': ['non-canary-full-sweep-enabled'],
  'full-sweep-fail-fast-no-canary': ['full-sweep-fail-fast-no-canary'],
  'all-evals': ['all-evals'],
  'evals-only': ['evals-only'],
  related: ['agentx-fast'],
}

const DEFAULT_VENDOR_EVALS: Record<string, EvalSuite> = {
  kimik3: { 'eval-framework': 'kimi-vendor', 'eval-suite': 'kimi_tool_call_schema_full' },
  minimaxm3: { 'eval-framework': 'minimax-vendor', 'eval-suite': 'minimax_m3_full' },
}

const NO_EXTRA_FIELDS: ExtraFields = { config: [], scenario: [], row: [], worker: [], entry: [] }
const DEFAULT_SHARED_FILES = ['.github/workflows/benchmark*.yml', 'utils/process_result.py', 'utils/agentic/**']
const DEFAULT_NON_RESULT_ARTIFACTS = ['*server_logs_*', '*gpu_metrics_*', 'power_audit_*']
const DEFAULT_REUSE_DAYS = 30
const DEFAULT_VISUALIZER_URL = 'https://inferencex.semianalysis.com'

/** Job fields that we compute. An extra field with one of these names would be overwritten, or would break the job. */
export const COMPUTED_FIELDS = [
  'conc',
  'exp-name',
  'max-model-len',
  'scenario-type',
  'total-cpu-dram-gb',
  'node-count',
  'recipe-fingerprint',
  'run-eval',
  'eval-only',
  'eval-conc',
  'eval-all-concs',
  'priority',
  'queue-token',
  'skip-queue-pr',
  'config-key',
  'kind',
  'gpus',
  'name',
]

/** Writes a path as git does, however it was typed: `.\configs\` becomes `configs`. */
export function normalizeRepositoryPath(path: string): string {
  const normalized = normalize(path.replaceAll('\\', '/'))
  return normalized.length > 1 && normalized.endsWith('/') ? normalized.slice(0, -1) : normalized
}

/** A field that is written replaces its default list. */
function fillListSection<Name extends string>(
  defaults: Record<Name, string[]>,
  written: Partial<Record<Name, string | string[]>> = {},
): Record<Name, string[]> {
  const section = { ...defaults }
  for (const name of Object.keys(defaults) as Name[]) {
    section[name] = asList(written[name] ?? defaults[name])
  }
  return section
}

function normalizeLabelNames(labels: LabelNames): LabelNames {
  const entries = Object.entries(labels).map(([role, names]) => [role, names.map(normalizeLabel)])
  return Object.fromEntries(entries) as LabelNames
}

/** The written table adds to the defaults, so that naming one model does not turn off the evals of another. */
function mergeVendorEvals(written: Fields = {}): Settings['vendorEvals'] {
  const suites = new Map<string, EvalSuite>()
  for (const [modelPrefix, suite] of Object.entries<unknown>({ ...DEFAULT_VENDOR_EVALS, ...written })) {
    // The only other value that the schema allows is `off`.
    if (isMap(suite)) suites.set(modelPrefix, suite as EvalSuite)
  }
  return suites
}

function readVisualizerUrl(written: string | null | undefined): string | undefined {
  return written === 'none' ? undefined : (written ?? DEFAULT_VISUALIZER_URL).replace(/\/+$/, '')
}

export function applySettingDefaults(file: string, written: SettingsFile): Settings {
  const optionalPath = (path?: string): string | undefined => path && normalizeRepositoryPath(path)
  return {
    file,
    configDir: optionalPath(written['config-dir']),
    changelogFile: optionalPath(written['changelog-file']),
    runnersFile: optionalPath(written['runners-file']),
    priorityFile: optionalPath(written['priority-file']),
    extraFields: fillListSection(NO_EXTRA_FIELDS, written['extra-fields']),
    extraValues: fillListSection({ 'spec-decoding': [] }, written['extra-values']),
    // YAML 1.1 reads the word `off` as false.
    rules: Object.fromEntries(Object.entries(written.rules ?? {}).map(([name, level]) => [name, level || 'off'])),
    launchFiles: fillListSection(DEFAULT_LAUNCH_FILES, written['launch-files']),
    labels: normalizeLabelNames(fillListSection(DEFAULT_LABELS, written.labels)),
    vendorEvals: mergeVendorEvals(written['vendor-evals']),
    maxJobs: written['max-jobs'] ?? MAX_JOBS,
    reuseDays: written['reuse-days'] ?? DEFAULT_REUSE_DAYS,
    sharedFiles: asList(written['shared-files'] ?? DEFAULT_SHARED_FILES).map(normalizeRepositoryPath),
    nonResultArtifacts: asList(written['non-result-artifacts'] ?? DEFAULT_NON_RESULT_ARTIFACTS),
    visualizerUrl: readVisualizerUrl(written['visualizer-url']),
    contributionTemplate: optionalPath(written['contribution-template']),
  }
}

export const defaultSettings = (): Settings => applySettingDefaults(DEFAULT_SETTINGS_FILE, {})

// Answers questions about the GPU machines that `runners.yaml` lists. A node is one machine, such as `h200-a-slurm_0`.
// A label, such as `h200` or `cluster:h200-a`, names a group of nodes. A runner is what a config asks to run on: a
// label, a node, or the start of a node's name.

import { type Finding, Refusal } from '../findings/finding.js'
import type { Hardware, Labels } from '../generated/runners.js'
import type { Revision } from '../revisions/revision.js'
import { canonicalJson, distinct, distinctAscending, isMap, lookUp, memoize, once } from '../values.js'
import type { Source } from '../yaml/syntax.js'
import type { FieldPath } from '../yaml/values.js'
import { type ParsedRunners, parseRunners, parseRunnersWithoutLabels, toUnparsedRunners } from './runners-file.js'
import { type FieldFinding, withoutPaths } from './schema.js'
import { readSource } from './source.js'

interface HardwareRecord {
  /** Such as the GPUs per node. Empty if the file has no record. */
  facts: Partial<Hardware>
  /** Mistakes in the file that make these facts unreliable. */
  findings: Finding[]
}

export interface Runners {
  file: string
  /** Absent if there is no file. */
  text?: string
  /** Everything that is wrong with the file. A finding about the whole file has an empty path. */
  listFindings(): FieldFinding[]
  /** The node names of each label. Undefined if the file is absent or does not parse. */
  labels(): Labels | undefined
  /** Whether the file certainly does not have this runner. False if the file is absent or does not parse. */
  isUnknownRunner(runner: string): boolean
  /** The nodes on which a runner's jobs can run. Undefined if there are none, or if the file has a mistake. */
  listNodes(runner: string): string[] | undefined
  /** A value to hash, which changes with the record of any cluster that the runner's jobs may run on. */
  describeClusters(runner: string): unknown
  hardware(label: string): HardwareRecord
  /**
   * The GPUs per node of the cluster with this name. If there is none, the different counts of all clusters with the
   * same hardware. Refuses records that have a mistake.
   */
  gpusPerNode(name: string): number[]
}

const withoutClusterPrefix = (label: string): string => label.replace(/^cluster:/, '')

/** The GPU type in a runner's name: `h200` for `h200-a-slurm_0` and for `cluster:h200-a`. */
export const getRunnerHardware = (runner: string): string => withoutClusterPrefix(runner).split('-')[0] ?? ''

/** Where a node's name may be cut short: before its `_<number>`, and at each dash but the first. */
const NODE_NAME_BREAK = /_(?=\d+$)|(?<=-.*)-/g

/** `h200-a-slurm_0` can also be asked for as `h200-a-slurm` or `h200-a`. A bare `h200` has to be a label. */
const listNodePrefixes = (node: string): string[] =>
  Array.from(node.matchAll(NODE_NAME_BREAK), ({ index }) => node.slice(0, index))

/** Every name that a config may use as its runner, or undefined if the file has no readable labels. */
function listRunnerNames({ value }: ParsedRunners): Set<string> | undefined {
  const labels = value?.labels
  if (!isMap(labels)) return undefined
  const nodes = Object.values(labels).flat()
  // The file may be invalid, so a node need not be text.
  const prefixes = nodes.flatMap((node) => listNodePrefixes(String(node)))
  return new Set([...Object.keys(labels), ...nodes, ...prefixes])
}

function findNodes({ value, findings }: ParsedRunners, runner: string): string[] | undefined {
  if (findings.length > 0 || !value?.labels) return undefined
  const matchesRunner = (node: string): boolean => node === runner || listNodePrefixes(node).includes(runner)
  const nodes = lookUp(value.labels, runner) ?? distinct(Object.values(value.labels).flat()).filter(matchesRunner)
  return nodes.length > 0 ? nodes : undefined
}

/** The file has two sections of records: `hardware`, by label, and `clusters`, whose `x` has the label `cluster:x`. */
function listRecords({ value }: ParsedRunners): { label: string; record: unknown }[] {
  return [
    ...Object.entries(value?.hardware ?? {}).map(([label, record]) => ({ label, record })),
    ...Object.entries(value?.clusters ?? {}).map(([id, record]) => ({ label: `cluster:${id}`, record })),
  ]
}

/** The runner's own record if it has one, and otherwise those of all clusters that it may run on, as sorted JSON. */
function serializeClusters(parsed: ParsedRunners, runner: string, getNodes: Runners['listNodes']): string[] {
  const runnerNodes = new Set(getNodes(runner))
  const mayRunOn = (label: string): boolean => {
    const clusterNodes = getNodes(label) ?? getNodes(withoutClusterPrefix(label))
    if (runnerNodes.size > 0 && clusterNodes) return clusterNodes.some((node) => runnerNodes.has(node))
    return getRunnerHardware(label) === getRunnerHardware(runner)
  }
  const records = listRecords(parsed)
  const exactMatches = records.filter(({ label }) => label === runner)
  const matches = exactMatches.length > 0 ? exactMatches : records.filter(({ label }) => mayRunOn(label))
  return matches.map(({ label, record }) => canonicalJson([label, record])).sort()
}

const startsWithPath = (path: FieldPath, start: FieldPath): boolean =>
  start.every((step, index) => String(step) === String(path[index]))

function findHardware({ value, findings }: ParsedRunners, label: string): HardwareRecord {
  const clusterId = withoutClusterPrefix(label)
  const clusterRecord = label.startsWith('cluster:') ? lookUp(value?.clusters, clusterId) : undefined
  const facts = lookUp(value?.hardware, label) ?? clusterRecord ?? {}
  // A finding matters if it is within the record, or is about something that holds the record.
  const recordPaths = [
    ['hardware', label],
    ['clusters', clusterId],
  ]
  const affectsRecord = ({ path }: FieldFinding): boolean =>
    recordPaths.some((recordPath) => startsWithPath(path, recordPath) || startsWithPath(recordPath, path))
  return { facts, findings: withoutPaths(findings.filter(affectsRecord)) }
}

function findGpusPerNode(parsed: ParsedRunners, name: string): number[] {
  const labels = listRecords(parsed).map(({ label }) => label)
  const exactMatches = labels.filter((label) => label === name || label === `cluster:${name}`)
  const matches =
    exactMatches.length > 0
      ? exactMatches
      : labels.filter((label) => getRunnerHardware(label) === getRunnerHardware(name))
  const records = matches.map((label) => findHardware(parsed, label))
  const errors = parsed.value ? records.flatMap(({ findings }) => findings) : withoutPaths(parsed.findings)
  if (errors.length > 0) throw new Refusal(errors)
  return distinctAscending(records.map(({ facts }) => facts['gpus-per-node']).filter((count) => count !== undefined))
}

/** Reads the file now, but parses it only on first use: most changes never need it. */
export async function readRunners(revision: Revision, file: string): Promise<Runners> {
  let source: Source | undefined
  let resultWithoutSource: ParsedRunners = { findings: [] }
  try {
    source = await readSource(revision, file)
  } catch (thrown) {
    resultWithoutSource = toUnparsedRunners(thrown)
  }
  const parseAll = once(() => (source ? parseRunners(source) : resultWithoutSource))
  const parseRecords = once(() => (source ? parseRunnersWithoutLabels(source) : resultWithoutSource))
  const getRunnerNames = once(() => listRunnerNames(parseAll()))
  const getNodes = memoize((runner: string) => findNodes(parseAll(), runner))

  return {
    file,
    text: source?.text,
    listFindings: () => parseAll().findings,
    labels: () => parseAll().value?.labels,
    isUnknownRunner(runner) {
      // Nearly every runner is a label with its nodes listed below it. Finding that in the text saves the parse.
      if (source?.text.includes(`\n  ${runner}:\n    - `)) return false
      const names = getRunnerNames()
      return names !== undefined && !names.has(runner)
    },
    listNodes: getNodes,
    describeClusters: memoize((runner: string) => {
      // In an invalid file we cannot tell which records matter, so all of its text counts.
      if (parseAll().findings.length > 0) return source?.text
      return serializeClusters(parseAll(), runner, getNodes)
    }),
    hardware: (label) => findHardware(parseRecords(), label),
    gpusPerNode: (name) => findGpusPerNode(parseRecords(), name),
  }
}

import { type Finding, faultsOrRethrow, Refusal } from '../findings/finding.js'
import type { Hardware, Labels, Runners as RunnersFile } from '../generated/runners.js'
import { runnersSchema } from '../generated/validators.js'
import type { Revision } from '../revisions/revision.js'
import { ascending, asList, canonicalJson, distinct, isMap, lookUp, memoize, once } from '../values.js'
import { cutIntoBlocks } from '../yaml/blocks.js'
import { wholeFile } from '../yaml/parts.js'
import type { Source } from '../yaml/syntax.js'
import { pastedFault } from './pasted.js'
import { check, type Fault, isUnder, withoutPaths } from './schema.js'
import { readSource } from './source.js'

export interface Runners {
  file: string
  /** Absent where there is no file. */
  text?: string
  /** Everything that is wrong with the file. A fault of the whole file has an empty path. */
  faults(): Fault[]
  /** Label to node names; nothing if the file is absent or does not parse. */
  labels(): Labels | undefined
  /** Whether the file is readable and has no such label, no such node, and no node that has it as its prefix. */
  lacks(runner: string): boolean
  /** The nodes that a label, a node's name or its prefix stands for. Nothing if there are none, or the file is at fault. */
  nodesOf(runner: string): string[] | undefined
  /** The records of the clusters that a runner's jobs may land on, with all their fields. */
  clustersOf(runner: string): unknown
  /** A runner's facts, and the faults that put them in doubt. */
  hardware(label: string): { facts: Partial<Hardware>; findings: Finding[] }
  /** The figure of the cluster of this name, or else those of all clusters of its hardware, each once. */
  gpusPerNode(name: string): number[]
}

export const hardwareOf = (runner: string): string => runner.replace(/^cluster:/, '').split('-')[0] ?? ''

interface Parsed {
  value?: Partial<RunnersFile>
  faults: Fault[]
}

const broken = (thrown: unknown): Parsed => ({
  faults: faultsOrRethrow(thrown).map((finding) => ({ path: [], finding })),
})

function parse(source: Source): Parsed {
  try {
    const content = wholeFile(source)
    const { value, faults } = check(runnersSchema, { ...content, value: content.value ?? {} })
    if (!isMap(value)) return { faults }
    const isBare = !['labels', 'hardware', 'clusters'].some((name) => name in value)
    const runners: Partial<RunnersFile> = isBare ? { labels: value as Labels } : value
    const pasted = Object.entries(isMap(runners.labels) ? runners.labels : {}).flatMap(([label, nodes]) => {
      const path = isBare ? [label] : ['labels', label]
      const found = [label, ...asList(nodes)].flatMap((name) =>
        pastedFault(name, "A runner's name", () => content.at(...path)),
      )
      return found.map((finding) => ({ path, finding }))
    })
    return { value: runners, faults: [...faults, ...pasted] }
  } catch (thrown) {
    return broken(thrown)
  }
}

/** `h200-a-slurm_0` answers to `h200-a-slurm` and `h200-a`. The hardware alone must be a label. */
const prefixesOf = (node: string): string[] =>
  Array.from(node.matchAll(/_(?=\d+$)|(?<=-.*)-/g), ({ index }) => node.slice(0, index))

/** Node names are nine tenths of the file, and hardware facts need none of them. Lines stay where they are. */
function withoutLabels(source: Source): Source {
  const labels = cutIntoBlocks(source, 'keys')?.find(({ name }) => name === 'labels')?.text
  return labels
    ? { ...source, text: source.text.replace(labels, `labels: {}${labels.replace(/[^\n]+/g, '')}`) }
    : source
}

/** Parses on first use: most changes never need the file. */
export async function readRunners(revision: Revision, file: string): Promise<Runners> {
  let unread: Parsed = { faults: [] }
  const source = await readSource(revision, file).catch((thrown) => {
    unread = broken(thrown)
    return undefined
  })
  const parsed = once(() => (source ? parse(source) : unread))
  const parsedFacts = once(() => (source ? parse(withoutLabels(source)) : unread))
  const names = once(() => {
    const labels = parsed().value?.labels
    return isMap(labels)
      ? new Set([
          ...Object.keys(labels),
          ...Object.values(labels)
            .flat()
            .flatMap((node) => [node, ...prefixesOf(String(node))]),
        ])
      : undefined
  })
  const runners: Runners = {
    file,
    text: source?.text,
    faults: () => parsed().faults,
    labels: () => parsed().value?.labels,
    lacks(runner) {
      // A label with its list below it, as nearly always, spares the parse.
      if (source?.text.includes(`\n  ${runner}:\n    - `)) return false
      return names()?.has(runner) === false
    },
    nodesOf: memoize((runner: string) => {
      const { value, faults } = parsed()
      const labels = (faults.length === 0 && value?.labels) || {}
      const isMeant = (node: string): boolean => node === runner || prefixesOf(node).includes(runner)
      const nodes = lookUp(labels, runner) ?? distinct(Object.values(labels).flat()).filter(isMeant)
      return nodes.length > 0 ? nodes : undefined
    }),
    clustersOf: memoize((runner: string) => {
      const { value: { hardware = {}, clusters = {} } = {}, faults } = parsed()
      if (faults.length > 0) return source?.text
      const records = [
        ...Object.entries(hardware),
        ...Object.entries(clusters).map(([id, record]) => [`cluster:${id}`, record] as const),
      ]
      const nodes = new Set(runners.nodesOf(runner))
      const mayLandOn = (label: string): boolean => {
        const own = runners.nodesOf(label) ?? runners.nodesOf(label.replace(/^cluster:/, ''))
        return nodes.size > 0 && own ? own.some((node) => nodes.has(node)) : hardwareOf(label) === hardwareOf(runner)
      }
      const named = records.filter(([label]) => label === runner)
      return (named.length > 0 ? named : records.filter(([label]) => mayLandOn(label))).map(canonicalJson).sort()
    }),
    hardware(label) {
      const { value, faults } = parsedFacts()
      const cluster = label.replace(/^cluster:/, '')
      const paths = [
        ['hardware', label],
        ['clusters', cluster],
      ]
      const doubts = faults.filter(({ path }) => paths.some((top) => isUnder(path, top) || isUnder(top, path)))
      const facts = lookUp(value?.hardware, label) ?? (cluster === label ? undefined : lookUp(value?.clusters, cluster))
      return { facts: facts ?? {}, findings: withoutPaths(doubts) }
    },
    gpusPerNode(name) {
      const { value, faults } = parsedFacts()
      const labels = [
        ...Object.keys(value?.hardware ?? {}),
        ...Object.keys(value?.clusters ?? {}).map((id) => `cluster:${id}`),
      ]
      const exact = labels.filter((label) => label === name || label === `cluster:${name}`)
      const meant = exact.length > 0 ? exact : labels.filter((label) => hardwareOf(label) === hardwareOf(name))
      const found = meant.map(runners.hardware)
      const doubts = value ? found.flatMap(({ findings }) => findings) : withoutPaths(faults)
      if (doubts.length > 0) throw new Refusal(doubts)
      return ascending(found.flatMap(({ facts }) => facts['gpus-per-node'] ?? []))
    },
  }
  return runners
}

// Computes `node-count`, the number of nodes that a multi-node job takes. The first of these that gives a number wins:
// the row's `num-nodes`, the row's recipe file, and the sizes of its prefill and decode workers.

import { Refusal, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import type { Catalogue } from '../keys/catalogue.js'
import type { Worker } from '../keys/model.js'
import { countWorkerGpus, type Recipe } from '../keys/recipe.js'
import type { Variant } from '../launch/recipe-file.js'
import {
  listRecipeFileReferences,
  type PickedVariants,
  pickVariants,
  type RecipeFileReference,
} from '../launch/recipe-references.js'
import type { Runners } from '../project/runners.js'
import { sum, valueAt } from '../values.js'
import { coerceQuotedScalar } from '../yaml/scalars.js'
import type { FieldPath } from '../yaml/values.js'

/** A worker's setting whose value is a whole number, such as `PREFILL_NODES=2` or `DECODE_NODES="4"`. */
const NUMERIC_SETTING = /^\w+=\s*["']?(\d{1,9})["']?\s*$/

/** The types of service through which workers find each other. */
const DISCOVERY_SERVICES = ['etcd', 'nats']

/** A value of a recipe file, with a quoted number or boolean read as what it means. */
const readValue = (variant: Variant, ...path: FieldPath): unknown =>
  coerceQuotedScalar(valueAt(variant.values(), ...path))

/** The names of a map's fields, or the indexes of a list. */
function listChildren(variant: Variant, name: string): string[] {
  const value = readValue(variant, name)
  return typeof value === 'object' && value !== null ? Object.keys(value) : []
}

/** Reads a `nodes` field. `colocate` means that the role shares another's nodes. */
function readNodesField(variant: Variant, ...path: FieldPath): number {
  const written = valueAt(variant.values(), ...path) ?? 0
  const nodes = written === 'colocate' ? 0 : coerceQuotedScalar(written)
  if (typeof nodes === 'number' && Number.isSafeInteger(nodes) && nodes >= 0) return nodes
  const message = say`${'nodes'} is ${JSON.stringify(written)}, so the job's nodes cannot be counted.`
  refuse('invalid-value', variant.at(...path), message, say`Write a whole number, or ${'colocate'}.`)
}

/** The extra nodes for service discovery, the frontend and the benchmark client, where they ask for their own. */
function countDedicatedNodes(variant: Variant, services: string[]): number {
  const read = (...path: FieldPath): unknown => readValue(variant, ...path)
  const isDedicated = (...path: FieldPath): boolean => read(...path, 'placement', 'node') === 'dedicated'

  const discovery = services.filter((name) => DISCOVERY_SERVICES.includes(String(read('services', name, 'type'))))
  const discoveryHasNode =
    discovery.length > 0
      ? discovery.some((name) => isDedicated('services', name))
      : read('infra', 'etcd_nats_dedicated_node') === true
  const frontendHasNode = isDedicated('frontend') || read('frontend', 'dedicated_node') === true
  const clientHasNode = isDedicated('benchmark') || read('benchmark', 'client_dedicated_node') === true

  const requests = [discoveryHasNode, frontendHasNode, clientHasNode].filter(Boolean).length
  const shareOneNode = read('benchmark', 'colocate_with_frontend') !== false
  return shareOneNode ? Math.min(1, requests) : requests
}

function countVariantNodes(variant: Variant): number | undefined {
  const isEnabled = (service: string): boolean => readValue(variant, 'services', service, 'enabled') !== false
  const services = listChildren(variant, 'services').filter(isEnabled)
  const statedNodes = sum([
    ...listChildren(variant, 'roles').map((name) => readNodesField(variant, 'roles', name, 'nodes')),
    ...services.map((name) => readNodesField(variant, 'services', name, 'nodes')),
  ])
  // A file that gives no role or service a node says nothing about the job's size.
  if (statedNodes === 0) return undefined
  return statedNodes + countDedicatedNodes(variant, services)
}

/** The recipe file counts only if the row selects exactly one variant of it, and that has `schema: 2`. */
export function countPickedNodes({ file, variants }: PickedVariants, ref: RecipeFileReference): number | undefined {
  const [variant] = variants
  const isBundleWithoutSelector = file?.isBundle && !ref.selector
  if (!variant || variants.length > 1 || isBundleWithoutSelector) return undefined
  return readValue(variant, 'schema') === 2 ? countVariantNodes(variant) : undefined
}

async function readNodesFromRecipeFile(
  recipe: Recipe,
  { locations, revision }: Catalogue,
): Promise<number | undefined> {
  const ref = listRecipeFileReferences(recipe, locations.root).find(({ isField, isForEvals }) => isField && !isForEvals)
  if (!ref) return undefined
  const picked = await pickVariants(revision, ref)
  if (picked.errors.length > 0) throw new Refusal(picked.errors)
  return countPickedNodes(picked, ref)
}

/** The nodes of the prefill or decode side: its setting `variable`, or else as many as its GPUs fill. */
function countWorkerNodes({ config, row }: Recipe, worker: Worker, variable: string, runners: Runners): number {
  const setting = worker['additional-settings']?.findLast((line) => line.startsWith(`${variable}=`))
  const statedNodes = NUMERIC_SETTING.exec(setting ?? '')?.[1]
  if (statedNodes) return Number(statedNodes)

  const gpus = worker['num-worker'] * countWorkerGpus(worker, config)
  if (gpus === 0) return 0
  const hardware = worker.hardware ?? config.fields.runner
  const nodeSizes = runners.gpusPerNode(hardware)
  const [gpusPerNode] = nodeSizes
  if (gpusPerNode !== undefined && nodeSizes.length === 1) return Math.ceil(gpus / gpusPerNode)

  const cause = nodeSizes.length > 0 ? say`its clusters have ${nodeSizes.map(String)}` : 'no cluster gives it'
  const message = `${say`${'node-count'} needs ${'gpus-per-node'} of ${hardware}`}, and ${cause}.`
  const fix = say`Name a cluster of ${runners.file} that has it, or add the setting ${`${variable}=n`} to the worker.`
  refuse('hardware-facts', worker.hardware ? row.at() : config.at('runner'), message, fix)
}

/** The nodes that the row's prefill and decode workers take. */
export function countNodesOfWorkers(recipe: Recipe, runners: Runners): number {
  const { prefill, decode } = recipe.fields
  if (!prefill) return 0
  const prefillNodes = countWorkerNodes(recipe, prefill, 'PREFILL_NODES', runners)
  const decodeNodes = countWorkerNodes(recipe, decode, 'DECODE_NODES', runners)
  return prefillNodes + decodeNodes
}

/** Returns nothing where no nodes are counted. Throws a refusal if a recipe file or runner that it needs is invalid. */
export async function countNodes(recipe: Recipe, catalogue: Catalogue): Promise<number | undefined> {
  const { prefill, 'node-count': nodesInRow } = recipe.fields
  if (!recipe.config.layout.countsNodes || !prefill) return undefined
  return (
    nodesInRow ?? (await readNodesFromRecipeFile(recipe, catalogue)) ?? countNodesOfWorkers(recipe, catalogue.runners)
  )
}

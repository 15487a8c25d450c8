import { basename } from 'node:path/posix'
import type { Report } from '../../findings/finding.js'
import { count, digits, listed, say } from '../../findings/text.js'
import { gpusOf, type Recipe } from '../../keys/recipe.js'
import { type Fact, factsOf, gpusOfWorker, poolOf, type RecipeFacts, type Role } from '../../launch/recipe-facts.js'
import { carried, sum } from '../../values.js'
import { report, warning } from '../rule.js'
import { againstRows, placeIn, type RecipeFileUse, variantsInScope } from './in-scope.js'

const PER_GPU = "Results are divided by the row's GPUs, so they will be wrong."
const LABELLED = "Results carry the row's values, so they will be mislabelled."

/** A role against the row's pool. */
function againstPool(role: Role, recipe: Recipe): Report[] {
  const pool = poolOf(recipe, role)
  const gpus = gpusOfWorker(role)
  if (!pool) return []
  const differs = (fact: Fact<unknown>, here: string, there: string, effect: string): Report[] => [
    report(
      placeIn(fact, recipe),
      `The ${role.name} role has ${here}, and the row says ${there}. ${effect}`,
      'Correct the row, or the file.',
    ),
  ]
  const [workers, each] = [role.workers?.value ?? pool.workers, gpus?.value ?? pool.gpus]
  const size = (many: number, of: number): string => `${count(many, 'worker')} of ${count(of, 'GPU')}`
  const fact = workers === pool.workers ? gpus : role.workers
  if (fact && workers * each !== pool.workers * pool.gpus)
    return differs(fact, size(workers, each), size(pool.workers, pool.gpus), PER_GPU)
  // One GPU splits nothing. A pool that is only cut up otherwise cannot be compared worker by worker.
  if (each === 1 || each !== pool.gpus) return []
  const { ep = 1, 'dp-attn': dpAttn = false } = pool.sizes
  if (role.ep && role.ep.value !== ep)
    return differs(role.ep, say`${`ep ${role.ep.value}`}`, say`${`ep ${ep}`}`, LABELLED)
  if (!role.dpAttn || role.dpAttn.value === dpAttn) return []
  return differs(role.dpAttn, say`${`dp-attn ${role.dpAttn.value}`}`, say`${`dp-attn ${dpAttn}`}`, LABELLED)
}

function againstRow({ roles }: RecipeFacts, { recipe, ref }: RecipeFileUse): Report[] {
  if (ref.isForEvals) return []
  const [first] = roles
  const decoders = recipe.fields.decode?.['num-worker'] ?? 0
  if (roles.length !== 1 || first?.name !== 'agg' || decoders === 0)
    return roles.flatMap((role) => againstPool(role, recipe))
  if ((first.workers?.value ?? 1) * (gpusOfWorker(first)?.value ?? 0) === gpusOf(recipe)) return []
  const message = `${say`${basename(ref.path)} is aggregated`}, and the row has ${count(decoders, 'decode worker')} too. ${PER_GPU}`
  return [report(recipe.row.at('decode'), message, say`Set its ${'num-worker'} to 0.`)]
}

function againstItself(
  role: Role,
  { roles, sharesNodes, gpusPerNode: perNode }: RecipeFacts,
  recipe: Recipe | undefined,
): Report[] {
  const { name, nodes, statedGpus, neededGpus } = role
  if (statedGpus && neededGpus && statedGpus.value !== neededGpus.value) {
    const message = `${say`${statedGpus.name} is ${statedGpus.value}`}, and the ${name} flags need ${count(neededGpus.value, 'GPU')}. A worker will fail to start, or leave GPUs idle.`
    return [report(placeIn(statedGpus, recipe), message, 'Correct it, or the parallel sizes.')]
  }
  const pooled = sharesNodes ? roles : [role]
  const gpus = sum(pooled.map((one) => (one.workers?.value ?? 0) * (gpusOfWorker(one)?.value ?? 0)))
  const room = sum(pooled.map((one) => one.nodes?.value ?? 0)) * (perNode ?? 0)
  if (!nodes?.value || !room || gpus <= room || role !== pooled[0]) return []
  const message = `The ${listed(pooled.map((one) => one.name))} workers need ${count(gpus, 'GPU')}, and their nodes have ${digits(room)}. The job will fail to start.`
  return [report(placeIn(nodes, recipe), message, 'Add nodes, or use fewer workers.')]
}

export const recipeWorkers = warning({
  name: 'recipe-workers',
  about: "A recipe file's workers, GPUs, `ep` or `dp-attn` are not the row's, or do not fit its own flags or nodes.",
  except:
    'workers × GPUs that agree in total, roles that may share their nodes and fit them together, and `ep` and `dp-attn` of one-GPU workers',
  async *check(scope) {
    yield* (await againstRows(scope, againstRow)).map((one) => carried(one, 'use'))
    for (const { variant, recipe } of await variantsInScope(scope)) {
      const facts = factsOf(variant)
      yield* facts.roles.flatMap((role) => againstItself(role, facts, recipe))
    }
  },
})

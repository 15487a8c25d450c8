// Where the changelog and the change do not agree.

import type { Entry } from '../files/entry.js'
import { type Finding, finding } from '../findings/finding.js'
import { count, say } from '../findings/text.js'
import { draftsOf, keyOf } from '../jobs/draft.js'
import { evalsOf } from '../jobs/evals.js'
import type { Recipe } from '../jobs/recipe.js'
import type { Change, Plan } from '../plan/plan.js'
import { asksForBenchmarks, claimOf } from '../plan/selection.js'
import { distinct, groupBy, sum } from '../values.js'

const PULL_LINK = /^https?:\/\/\S+\/pull\/([1-9]\d*)(?:[/?#]\S*)?$/i

const claimOfRecipe = ({ config, row }: Recipe): string => claimOf(config.key, row.type)

/** Per key, the new points that no new entry would benchmark. */
export function pointsWithoutEntry({ changes, named }: Change): Map<string, [Recipe, ...Recipe[]]> {
  const benchmarking = named.filter(asksForBenchmarks)
  const covered = new Set(
    benchmarking.flatMap(({ keys, types }) => keys.flatMap((key) => types.map((type) => claimOf(key, type)))),
  )
  const gained = [...changes.keys.values()].flatMap((change) => change.gained)
  return groupBy(
    gained.filter((recipe) => !covered.has(claimOfRecipe(recipe))),
    ({ config }) => config.key,
  )
}

function* missingEntries(change: Change, { selections }: Plan): Generator<Finding> {
  const named = new Set(change.named.flatMap(({ keys }) => keys))
  const running = new Set(selections.flatMap(({ keys, entry }) => (entry ? [] : keys)))
  for (const [key, recipes] of pointsWithoutEntry(change)) {
    const points = count(sum(recipes.map(({ concs }) => concs.length)), 'new point')
    const effect = running.has(key) ? 'It is selected all the same.' : 'They are not benchmarked.'
    const [cause, fix] = named.has(key)
      ? ['that its changelog entry leaves out', say`Check the entry's ${['scenario-type', 'evals-only', 'all-evals']}.`]
      : ['and no changelog entry', say`Add one with ${'sweep-matrix changelog add'}.`]
    yield finding('no-entry', recipes[0].config.at(), `The key has ${points} ${cause}. ${effect}`, fix)
  }
}

/** An entry whose keys run through another entry has what it asked for. */
function* emptyEntries({ selections, jobs }: Plan): Generator<Finding> {
  const running = new Set(jobs.map(({ draft }) => claimOfRecipe(draft.recipe)))
  for (const { entry, keys, types } of selections) {
    if (!entry || keys.some((key) => types.some((type) => running.has(claimOf(key, type))))) continue
    const fix = say`Check its ${'scenario-type'} and eval fields. Fixed jobs are evaluated only at 8k1k, by default from concurrency 16.`
    yield finding('empty-entry', entry.content.at(), say`The entry for ${keys} yields no job.`, fix)
  }
}

function* lostEvals({ evalBatches }: Plan): Generator<Finding> {
  for (const { recipes, chosen, allEvals } of evalBatches) {
    const evaluated = new Set(chosen.map(keyOf))
    for (const [key, own] of groupBy(recipes, ({ config }) => config.key)) {
      const [lost] = evaluated.has(key) ? [] : evalsOf(own.flatMap(draftsOf), allEvals)
      if (!lost) continue
      const shared = ['model', 'runner', 'framework', 'precision'] as const
      const rivals = chosen.filter(({ recipe }) =>
        shared.every((name) => recipe.fields[name] === lost.recipe.fields[name]),
      )
      const message = say`The key gets no eval: its entry also names ${distinct(rivals.map(keyOf))}, whose jobs are chosen instead.`
      yield finding('lost-evals', own[0].config.at(), message, 'Give it an entry of its own.')
    }
  }
}

/** `pullUrl` is the link that the entry should have, where that is known. */
export function* linkWarnings({ fields, content }: Entry, pullUrl?: string): Generator<Finding> {
  const link = fields['pr-link'].trim()
  const number = PULL_LINK.exec(link)?.[1]
  const isOurs =
    pullUrl === undefined || `${link}/`.toLowerCase().replace(/[?#]/, '/').startsWith(`${pullUrl.toLowerCase()}/`)
  if (number && isOurs) return
  const message =
    say`${'pr-link'} is ${link}, ` + (number ? 'which is another pull request.' : 'which links to no pull request.')
  yield finding(
    'pr-link',
    content.at('pr-link'),
    message,
    pullUrl ? say`Write ${pullUrl}.` : "Write the pull request's link once it has one.",
  )
}

export function* cutDescriptions({ fields, content }: Entry): Generator<Finding> {
  for (const index of fields.description.keys()) {
    const rest = content.commentAfter('description', index)
    // `# like this` is a comment on purpose.
    if (rest === undefined || /^(?:$| +[^\d ])/.test(rest)) continue
    const message = say`YAML takes ${`#${rest}`} for a comment, and cuts the description there.`
    yield finding('cut-description', content.at('description', index), message, 'Put the whole text in quotes.')
  }
}

export function* entryWarnings(change: Change, plan: Plan, isSound: boolean, pullUrl?: string): Generator<Finding> {
  // After an error, entries and jobs may be missing only because of it.
  if (isSound) yield* [...missingEntries(change, plan), ...emptyEntries(plan), ...lostEvals(plan)]
  // An old entry that was edited looks new, and its link is right as it is.
  const edited = new Set(change.findings.flatMap(({ rule, line }) => (rule === 'old-entry-changed' ? [line] : [])))
  for (const entry of change.entries) {
    yield* [
      ...linkWarnings(entry, edited.size > 0 && edited.has(entry.content.at().line) ? undefined : pullUrl),
      ...cutDescriptions(entry),
    ]
  }
}

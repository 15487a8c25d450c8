// Agentic results are comparable only if every submission accepts drafts at its model's agreed, "golden" rate.

import { join } from 'node:path/posix'
import type { Place, Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import { draftsOf, keyOf } from '../../jobs/draft.js'
import { chooseEvals } from '../../jobs/evals.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { isAgentic, type Recipe } from '../../keys/recipe.js'
import { leavesOf } from '../../launch/recipe-facts.js'
import type { Variant } from '../../launch/recipe-file.js'
import { pickVariants } from '../../launch/recipe-files.js'
import { assignmentsOf, type Word } from '../../launch/script.js'
import { readLoosely } from '../../project/source.js'
import { distinct, groupBy, memoize, memoizeWeakly } from '../../values.js'
import { recipeFileUses, sameIn } from '../recipes/in-scope.js'
import { report, warning } from '../rule.js'
import { delegates, type ScriptUse, soundScripts } from '../scripts/in-scope.js'

const FOLDER = 'golden_al_distribution'
const SETTING =
  /(SGLANG_SIMULATE_ACC_LEN|synthetic_acceptance_length|spec-decode-acceptance-(?:length|rate)|TLLM_SPEC_DECODE_FORCE_NUM_ACCEPTED_TOKENS|SYNTHETIC_ACCEPTANCE_LENGTH)[\\"':=\s]*(?:([\d.]+)|\$\{?(\w+))?/g

/** One place that sets an acceptance length. Its value may be out of sight. */
interface Length {
  name?: string
  value?: number
  at(): Place
}

function lengthsIn(text: string, at: () => Place, valuesOf: (variable: string) => Length[] = () => []): Length[] {
  return [...text.matchAll(SETTING)].flatMap(([, name = '', number, variable]) => {
    const found: Length[] = number ? [{ value: Number(number), at }] : variable ? valuesOf(variable) : []
    // TensorRT-LLM does not count the token that is always accepted, and a rate is no length.
    const known = found.map((one) => ({
      ...one,
      name,
      value: one.value === undefined || name.endsWith('rate') ? undefined : one.value + Number(name.startsWith('TLLM')),
    }))
    return known.length > 0 ? known : [{ name, at }]
  })
}

function inScript({ script, at }: ScriptUse): Length[] {
  const valuesOf = (variable: string): Length[] =>
    (assignmentsOf(script).get(variable) ?? []).flatMap(({ words: [word] }) =>
      word && /^\d+(?:\.\d+)?$/.test(word.text) ? { value: Number(word.text), at: () => at(word.line) } : [],
    )
  const ofWords = (words: Word[], name = ''): Length[] => {
    const line = (words.find(({ text }) => text.search(SETTING) >= 0) ?? words[0])?.line ?? 1
    return lengthsIn(`${name}=${words.map(({ text }) => text).join(' ')}`, () => at(line), valuesOf)
  }
  const found = [
    ...script.assignments.flatMap(({ name, words }) => ofWords(words, name)),
    ...script.commands
      .filter(([verb]) => !['unset', 'echo'].includes(verb?.text ?? ''))
      .flatMap((words) => ofWords(words)),
  ]
  // As in a here-document.
  return found.length === 0 && script.essence.search(SETTING) >= 0 ? [{ at: () => at(1) }] : found
}

const inVariant = (variant: Variant): Length[] =>
  leavesOf(variant.values()).flatMap(([path, value]) =>
    lengthsIn(`${path.at(-1)}=${JSON.stringify(value)}`, () => variant.at(...path)),
  )

function inSettings({ fields, row }: Recipe): Length[] {
  const settings = [fields.prefill, fields.decode].flatMap((worker) => worker?.['additional-settings'] ?? [])
  const found = settings.flatMap((line) => lengthsIn(line, row.at))
  return found.length === 0 && settings.some((line) => /^SYNTHETIC_ACCEPTANCE=(?!false|0)/i.test(line))
    ? [{ at: row.at }]
    : found
}

/** Every length on the model's curves. Nothing if it has no file that can be read. */
async function goldenLengths(
  prefix: string,
  { revision, locations }: Catalogue,
): Promise<{ files: string[]; values: number[] } | undefined> {
  const files = distinct([join(locations.root, FOLDER), FOLDER]).flatMap((folder) =>
    revision
      .list(folder)
      .flatMap((name) =>
        name.startsWith(prefix) && /^(?:[-_].*)?\.ya?ml$/.test(name.slice(prefix.length)) ? join(folder, name) : [],
      ),
  )
  const read = await Promise.all(files.map((path) => pickVariants(revision, { path })))
  const leaves = read.flatMap(({ variants }) => variants.flatMap((variant) => leavesOf(variant.values())))
  const values = leaves.flatMap(([, value]) => (typeof value === 'number' ? value : []))
  return values.length > 0 && read.every(({ faults }) => faults.length === 0) ? { files, values } : undefined
}

const sedLines = memoizeWeakly(async ({ revision, locations }: Catalogue): Promise<string[]> => {
  const folder = join(locations.root, 'runners')
  const launchers = revision.list(folder).filter((file) => file.endsWith('.sh'))
  const texts = await Promise.all(launchers.map((file) => readLoosely(revision, join(folder, file))))
  return texts.flatMap((text = '') => text.split('\n').filter((line) => /^[^#]*\bsed\b/.test(line)))
})

/** A launcher that names the setting takes it out for evals. */
const isStripped = async (name: string | undefined, catalogue: Catalogue): Promise<boolean> =>
  (await sedLines(catalogue)).some((line) => line.includes(name ?? '\0'))

export const acceptanceLength = warning({
  name: 'acceptance-length',
  about: `A speculating agentic row's model has a file in \`${FOLDER}/\`, and its launch files set no acceptance length, or one that is on none of its curves, or set it for the evals too.`,
  except:
    'a script that leaves the work to another, a setting that a launcher takes out for evals, and in the later layout a file that sets none',
  async *check(scope) {
    const rows = distinct(scope.launchFiles.flatMap(({ recipes }) => recipes)).filter(
      (recipe) => isAgentic(recipe) && recipe.fields['spec-decoding'] !== 'none',
    )
    if (rows.length === 0) return
    const scripts = new Map(
      (await soundScripts(scope)).flatMap((use) => use.recipes.map(({ row }) => [row, use] as const)),
    )
    const files = groupBy(await recipeFileUses(scope), ({ recipe }) => recipe.row)
    const goldenOf = memoize((prefix: string) => goldenLengths(prefix, scope.catalogue))
    const [ofScript, ofVariant] = [memoize(inScript), memoize(inVariant)]
    const evaluated = new Set(scope.plan?.drafts.filter((draft) => draft.eval).map(keyOf))
    const hasEval = memoize((key: string): boolean => {
      const { catalogue } = scope
      const drafts = catalogue.expand(key).recipes.filter(isAgentic).flatMap(draftsOf)
      return evaluated.has(key) || chooseEvals(drafts, { ...catalogue.settings, allEvals: false }).length > 0
    })
    const found: (Report & { kind: string })[] = []
    for (const recipe of rows) {
      const golden = await goldenOf(recipe.fields['model-prefix'])
      if (!golden) continue
      const note = (kind: string, place: Place, message: string, fix: string): void =>
        void found.push({ kind, ...report({ ...place, key: recipe.config.key }, message, fix) })
      const [script, uses = []] = [scripts.get(recipe.row), files.get(recipe.row)]
      const variants = uses.flatMap((use) => (use.ref.isForEvals ? [] : use.variants))
      const inFiles = variants.flatMap(ofVariant)
      const lengths = [...inSettings(recipe), ...inFiles, ...(script ? ofScript(script) : [])]
      const odd = lengths.find(
        ({ value }) => value !== undefined && !golden.values.some((one) => Math.abs(one - value) < 0.005),
      )
      const take = say`Take the length for this number of draft tokens from ${golden.files}.`
      const seesAll = script
        ? !recipe.config.multinode && !delegates(script)
        : variants.length > 0 && !recipe.config.layout.launcherSetsAcceptanceLength
      if (odd)
        note(
          `odd ${odd.value}`,
          odd.at(),
          say`The acceptance length ${Number(odd.value?.toFixed(4))} is on none of the model's curves, so the results are not comparable.`,
          take,
        )
      if (lengths.length === 0 && seesAll) {
        const place = script?.at(1) ?? variants[0]?.at('backend') ?? {}
        note(
          'none',
          place,
          'The row speculates and sets no acceptance length, so its results are not comparable with the others.',
          take,
        )
      }
      const [fixed] = inFiles
      if (
        fixed &&
        hasEval(recipe.config.key) &&
        !uses.some(({ ref }) => ref.isForEvals) &&
        !(await isStripped(fixed.name, scope.catalogue))
      ) {
        const fix =
          recipe.config.layout.evals.recipeFileNamedBy === 'eval-srt-recipe'
            ? say`Give the row an ${'eval-srt-recipe'} without it.`
            : say`Move it to the setting ${'SYNTHETIC_ACCEPTANCE'}, or give the row an ${'EVAL_CONFIG_FILE'} without it.`
        note(
          'evals',
          fixed.at(),
          'This file fixes the acceptance length and also serves the evals, which would then score tokens that nobody verified.',
          fix,
        )
      }
    }
    for (const same of groupBy(found, ({ key, kind }) => `${key} ${kind}`).values())
      yield report(same[0], same[0].message + sameIn(same.map(({ file = '' }) => file)), same[0].fix)
  },
})

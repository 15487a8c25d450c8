import { say } from '../../findings/text.js'
import type { Recipe } from '../../keys/recipe.js'
import type { Script } from '../../launch/script.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'
import { callsAnotherScript, listValidScripts } from '../scripts/in-scope.js'

const SPECULATES = /specul|spec[-_]decod|draft|nextn|eagle|dspark|[\0\s"'=]mtp[\0\s"']/i

const speculates = ({ fields }: Recipe): boolean => fields['spec-decoding'] !== 'none'

function withoutMessages({ essence, commands }: Script): string {
  const messages = commands.flatMap(([verb, ...words]) => (verb?.text === 'echo' ? words : []))
  const prose = messages
    .map(({ pieces }) => pieces[0] ?? '')
    .filter((text) => /^\w+ \w+ /.test(text) && !/--|: /.test(text))
  return prose.slice(0, 100).reduce((rest, text) => rest.replaceAll(text, ''), essence)
}

export const mtpMismatch = warning({
  name: 'mtp-mismatch',
  about: "A key's name, its `DECODE_MTP_SIZE` or its script disagrees with its rows on speculative decoding.",
  async *check(scope) {
    const add = say`Add ${'spec-decoding: mtp'} to the row`
    for (const [{ config }] of recipesByKey(scope)) {
      const { recipes } = scope.catalogue.expand(config.key)
      const unmarked = recipes.find(
        (recipe) =>
          !speculates(recipe) &&
          recipe.fields.decode?.['additional-settings']?.some((line) => /^DECODE_MTP_SIZE=["']?0*[1-9]/.test(line)),
      )
      if (unmarked) {
        const message = say`${'DECODE_MTP_SIZE'} makes this row speculate, and its results will be filed as if it did not.`
        yield report(unmarked.row.at(), message, `${add}, or set the size to 0.`)
      } else if (/(?:^|[-_])mtp\d*(?:[-_]|$)/i.test(config.key) && !recipes.some(speculates)) {
        const message = say`The name says ${'mtp'}, and no row speculates, so the jobs will run, or be filed, without it.`
        yield report(recipes[0]?.row.at() ?? config.at(), message, `${add}s, or rename the key.`)
      }
    }
    for (const use of await listValidScripts(scope)) {
      const recipe = use.recipes.find(({ fields, config }) => fields['spec-decoding'] === 'mtp' && !config.multinode)
      if (!recipe || callsAnotherScript(use) || SPECULATES.test(withoutMessages(use.script))) continue
      const server = use.script.commands.find((words) =>
        words.some(({ text }) => /serve|launch_server/.test(text) && words.length > 1),
      )
      const message = say`The script serves a row with ${'spec-decoding: mtp'} and has no speculative flag, so plain results will be filed as speculative.`
      yield report(use.at(server?.[0]?.line ?? 1), message, "Add the engine's speculative flags, or correct the row.")
    }
  },
})

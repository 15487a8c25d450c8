// Catches a key whose name, settings or script disagrees with its rows on speculative decoding, such as MTP
// (multi-token prediction). It changes speed a lot, so results that are labelled wrongly distort every comparison.

import type { Report } from '../../findings/finding.js'
import { say } from '../../findings/text.js'
import type { Config } from '../../keys/model.js'
import { isLabelledSpeculative, type Recipe } from '../../keys/recipe.js'
import type { Script } from '../../launch/script-facts.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'
import { callsAnotherScript, listValidScripts, type ScriptUse } from '../scripts/in-scope.js'

/** `mtp` or `mtp3` as a word of a key's name. */
const MTP_IN_KEY_NAME = /(?:^|[-_])mtp\d*(?:[-_]|$)/i
/** `DECODE_MTP_SIZE=2`, with any number above zero. */
const NONZERO_MTP_SIZE = /^DECODE_MTP_SIZE=["']?0*[1-9]/
/** Any sign of speculative decoding in a script, such as `--speculative-config`, `EAGLE` or the word `mtp`. */
const SPECULATIVE_WORD = /specul|spec[-_]decod|draft|nextn|eagle|dspark|[\0\s"'=]mtp[\0\s"']/i
/** Each message costs a pass over the script's text. */
const MAX_MESSAGES_REMOVED = 100

function setsMtpSize({ fields }: Recipe): boolean {
  const settings = fields.decode?.['additional-settings'] ?? []
  return settings.some((setting) => NONZERO_MTP_SIZE.test(setting))
}

/** `recipes` are all of the key's recipes, and not only those in scope. */
function* checkKey(config: Config, recipes: Recipe[]): Iterable<Report> {
  const unlabelled = recipes.find((recipe) => setsMtpSize(recipe) && !isLabelledSpeculative(recipe))
  if (unlabelled) {
    const message = say`${'DECODE_MTP_SIZE'} makes this row speculate, and its results will be filed as if it did not.`
    const fix = say`Add ${'spec-decoding: mtp'} to the row, or set the size to 0.`
    yield report(unlabelled.row.at(), message, fix, { group: 'setting' })
  } else if (MTP_IN_KEY_NAME.test(config.key) && !recipes.some(isLabelledSpeculative)) {
    const message = say`The name says ${'mtp'}, and no row speculates, so the jobs will run, or be filed, without it.`
    const fix = say`Add ${'spec-decoding: mtp'} to the rows, or rename the key.`
    yield report(recipes[0]?.row.at() ?? config.at(), message, fix, { group: 'name' })
  }
}

/** A sentence for a person starts with two words. Text with `--` or `: ` may be flags or YAML that go to a file. */
const isSentence = (text: string): boolean => /^\w+ \w+ /.test(text) && !/--|: /.test(text)

/** The script's code without messages such as `echo "Starting the MTP server"`, which turn nothing on. */
function removeEchoedMessages({ normalizedText, commands }: Script): string {
  const echoedWords = commands.filter(([name]) => name?.text === 'echo').flatMap((words) => words.slice(1))
  const messages = echoedWords.map(({ pieces }) => pieces[0] ?? '').filter(isSentence)
  let text = normalizedText
  for (const message of messages.slice(0, MAX_MESSAGES_REMOVED)) text = text.replaceAll(message, '')
  return text
}

/** The line of the first command that looks like `vllm serve …` or `python3 -m sglang.launch_server …`. */
function findServerLine({ commands }: Script): number | undefined {
  const command = commands.find((words) => words.length > 1 && words.some(({ text }) => text.includes('serve')))
  return command?.[0]?.line
}

function* checkScript(use: ScriptUse): Iterable<Report> {
  const servesMtpRow = use.recipes.some(({ fields, config }) => fields['spec-decoding'] === 'mtp' && !config.multinode)
  if (!servesMtpRow || callsAnotherScript(use) || SPECULATIVE_WORD.test(removeEchoedMessages(use.script))) return
  const message = say`The script serves a row with ${'spec-decoding: mtp'} and has no speculative flag, so plain results will be filed as speculative.`
  const fix = "Add the engine's speculative flags, or correct the row."
  yield report(use.at(findServerLine(use.script) ?? 1), message, fix, { group: 'script' })
}

export const mtpMismatch = warning({
  name: 'mtp-mismatch',
  about: "A key's name, its `DECODE_MTP_SIZE` or its script disagrees with its rows on speculative decoding.",
  async *check(scope) {
    for (const [{ config }] of recipesByKey(scope)) yield* checkKey(config, scope.catalogue.expand(config.key).recipes)
    for (const use of await listValidScripts(scope)) yield* checkScript(use)
  },
})

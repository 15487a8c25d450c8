import { say } from '../../findings/text.js'
import { hardwareOf } from '../../project/runners.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

const PRECISION = /(?:nv|mx)?(fp4|fp8|fp16|bf16|int4|int8)/g
const GPU = /^(?:[abh]|g[bh])\d00$|^mi\d{3}x$|^rtx\d+\w*$/
const ENGINE = /^(?:vllm|sglang|trt|trtllm|atom|tilert|tokenspeed)$/

const precisionsIn = (text: string): string[] =>
  Array.from(text.toLowerCase().matchAll(PRECISION), ([, name = '']) => name)
const enginesIn = (words: string[]): string[] =>
  words.filter((word) => ENGINE.test(word)).map((word) => word.replace('trtllm', 'trt'))

/** Both name something, and nothing in common. */
const disagree = (a: string[], b: string[]): boolean =>
  a.length > 0 && b.length > 0 && !a.some((word) => b.includes(word))

export const nameMismatch = warning({
  name: 'name-mismatch',
  about:
    "A key's name says another precision, GPU, engine or model prefix than its fields, or its model another precision.",
  *check(scope) {
    for (const [{ config, fields: own }] of recipesByKey(scope)) {
      const { key, fields, at } = config
      const words = key.toLowerCase().split(/[-_]/)
      const gpus = [fields.runner, own.prefill?.hardware, own.decode?.hardware].map((name) =>
        hardwareOf(name?.toLowerCase() ?? ''),
      )
      const pairs = [
        [
          'precision',
          words.filter((word) => /^(?:nv|mx)?[a-z]+\d+$/.test(word)).flatMap(precisionsIn),
          precisionsIn(fields.precision),
        ],
        ['runner', words.filter((word) => GPU.test(word)), gpus.filter((word) => GPU.test(word))],
        ['framework', enginesIn(words), enginesIn(fields.framework.toLowerCase().split(/[-_]/))],
      ] as const
      const fix = 'Correct the field, or rename the key.'
      for (const [field, named, meant] of pairs) {
        const message = say`The name says ${named}, and ${field} is ${fields[field]}. The field is what runs, and what results are filed under.`
        if (disagree(named, meant)) yield report(at(field), message, fix)
      }
      const prefix = fields['model-prefix']
      // `glm5.1-…` starts with `glm5`, and is another model.
      if (!key.toLowerCase().startsWith(prefix.toLowerCase()) || /^\.\d/.test(key.slice(prefix.length))) {
        const message = say`The name does not start with its ${'model-prefix'}, ${prefix}, which chooses the script and files the results.`
        yield report(at('model-prefix'), message, fix)
      }
      if (disagree(precisionsIn(fields.model), precisionsIn(fields.precision))) {
        const message = say`${fields.model} is another precision than ${fields.precision}, which its results will be filed under.`
        yield report(at('model'), message, say`Correct ${'model'} or ${'precision'}.`)
      }
    }
  },
})

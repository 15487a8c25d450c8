import { say } from '../../findings/text.js'
import { hardwareOf } from '../../project/runners.js'
import { report, warning } from '../rule.js'
import { recipesByKey } from '../scope.js'

const NVIDIA = /^(?:[abhl]|g[bh]|rtx)\d/
const ARM = /^g[bh]\d/

/** An image with the first pattern does not run on hardware with the second. */
const CLASHES: [image: RegExp, (hardware: string) => boolean, builtFor: string][] = [
  [/rocm|(?<![a-z])mi3\d/, (hardware) => NVIDIA.test(hardware), 'AMD GPUs'],
  [/nvcr|(?<![a-z])cu1\d|vllm-openai:(?!.*rocm)/, (hardware) => /^mi\d/.test(hardware), 'NVIDIA GPUs'],
  [/^(?!.*mi35).*mi30x/, (hardware) => hardware === 'mi355x', 'MI300X and MI325X'],
  [/^(?!.*mi30).*mi35x/, (hardware) => hardware === 'mi300x' || hardware === 'mi325x', 'MI355X'],
  [
    /^(?!.*(?:x86|amd64)).*(?:arm64|aarch64)/,
    (hardware) => (NVIDIA.test(hardware) || /^mi\d/.test(hardware)) && !ARM.test(hardware),
    'Arm CPUs',
  ],
  [/^(?!.*(?:arm64|aarch64)).*(?:x86|amd64)/, (hardware) => ARM.test(hardware), 'x86 CPUs'],
]

const PLACEHOLDER = /(?:^|[/:])(?:tbd|todo|x{3,}|placeholder|fixme|changeme|<.*>)$/
const LOCAL = /^(?![a-z]+:\/\/)(?:[./~]|.*\.sqsh$)/

export const imageMismatch = warning({
  name: 'image-mismatch',
  about: "An image is built for other hardware than the key's runner, or is a placeholder or a local file.",
  except: 'a key whose workers name their own `hardware`',
  *check(scope) {
    for (const recipes of recipesByKey(scope)) {
      const { fields, at } = recipes[0].config
      const [image, hardware] = [
        fields.image.toLowerCase().replace(/@sha256:.*/, ''),
        hardwareOf(fields.runner.toLowerCase()),
      ]
      const clash = CLASHES.find(([pattern, isOn]) => pattern.test(image) && isOn(hardware))
      if (PLACEHOLDER.test(image))
        yield report(at('image'), say`${fields.image} is a placeholder, so no job will start.`, 'Name the image.')
      else if (LOCAL.test(image)) {
        const message = say`${fields.image} is a file of one machine, so other nodes will not find it, and nobody can repeat the results.`
        yield report(at('image'), message, 'Name an image in a registry.')
      } else if (clash && !recipes.some((recipe) => recipe.fields.prefill?.hardware)) {
        const message = `${say`${fields.image}`} is built for ${clash[2]}, ${say`and will not run on ${fields.runner}.`}`
        yield report(at('image'), message, 'Name the image for this hardware.')
      }
    }
  },
})

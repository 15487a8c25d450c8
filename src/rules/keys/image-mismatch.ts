// Catches an image that cannot run on the key's runner: one built for other hardware, a placeholder, a bare tag, or a
// file on one machine. That is common when a key is copied for a new GPU. Every job would wait for its node, and fail.

import { say } from '../../findings/text.js'
import { getRunnerHardware } from '../../project/runners.js'
import { report, warning } from '../rule.js'
import { listWrittenKeys } from './written-keys.js'

/** Such as `h200`, `b300`, `gb200` and `rtx6000`. */
const isNvidia = (hardware: string): boolean => /^(?:[abhl]|g[bh]|rtx)\d/.test(hardware)
/** Such as `mi355x`. */
const isAmd = (hardware: string): boolean => /^mi\d/.test(hardware)
/** Grace systems, such as `gb200` and `gh200`. */
const hasArmCpu = (hardware: string): boolean => /^g[bh]\d/.test(hardware)
const hasX86Cpu = (hardware: string): boolean => (isNvidia(hardware) || isAmd(hardware)) && !hasArmCpu(hardware)

const namesArm = (image: string): boolean => /arm64|aarch64/.test(image)
const namesX86 = (image: string): boolean => /x86|amd64/.test(image)

/** A kind of image that its name gives away, and the hardware on which it cannot run. */
interface ImageTarget {
  builtFor: string
  matches(image: string): boolean
  failsOn(hardware: string): boolean
}

const IMAGE_TARGETS: ImageTarget[] = [
  {
    builtFor: 'AMD GPUs',
    // Such as `rocm/vllm:v1` or `sglang:v1-mi35x`.
    matches: (image) => /rocm|(?<![a-z])mi3\d/.test(image),
    failsOn: isNvidia,
  },
  {
    builtFor: 'NVIDIA GPUs',
    // Such as `nvcr.io/…` or `sglang:v1-cu128`. `vllm-openai` is a CUDA build unless its tag says `rocm`.
    matches: (image) => /nvcr|(?<![a-z])cu1\d|vllm-openai:(?!.*rocm)/.test(image),
    failsOn: isAmd,
  },
  {
    builtFor: 'MI300X and MI325X',
    matches: (image) => image.includes('mi30x') && !image.includes('mi35'),
    failsOn: (hardware) => hardware === 'mi355x',
  },
  {
    builtFor: 'MI355X',
    matches: (image) => image.includes('mi35x') && !image.includes('mi30'),
    failsOn: (hardware) => hardware === 'mi300x' || hardware === 'mi325x',
  },
  { builtFor: 'Arm CPUs', matches: (image) => namesArm(image) && !namesX86(image), failsOn: hasX86Cpu },
  { builtFor: 'x86 CPUs', matches: (image) => namesX86(image) && !namesArm(image), failsOn: hasArmCpu },
]

/** Such as `tbd`, `vllm/vllm:xxx` or `vllm/vllm:<tag>`. */
const PLACEHOLDER = /(?:^|[/:])(?:tbd|todo|x{3,}|placeholder|fixme|changeme|<.*>)$/
/** A path or an enroot squash file, such as `/data/image` or `vllm.sqsh`, and not a URL. */
const LOCAL_FILE = /^(?![a-z]+:\/\/)(?:[./~]|.*\.sqsh$)/
/** A tag or digest alone, such as `v0.5.1-rocm7`, `nightly` or `:v1`. A plain word such as `ubuntu` may be a repository. */
const BARE_TAG = /^(?::|sha256:|(?=.*(?:\d|latest|nightly))[^/:]*$)/

export const imageMismatch = warning({
  name: 'image-mismatch',
  about:
    "An image is built for other hardware than the key's runner, has no repository, or is a placeholder or a local file.",
  except: 'a key whose workers name their own `hardware`',
  stopsJob: true,
  *check(scope) {
    for (const { fields, workerHardware, content } of listWrittenKeys(scope)) {
      const { at } = content
      const image = fields.image.toLowerCase().replace(/@sha256:.*/, '')
      const hardware = getRunnerHardware(fields.runner.toLowerCase())
      const wrongTarget = IMAGE_TARGETS.find((target) => target.matches(image) && target.failsOn(hardware))

      if (PLACEHOLDER.test(image)) {
        const message = say`${fields.image} is a placeholder, so no job will start.`
        yield report(at('image'), message, 'Name the image.', { group: 'placeholder' })
      } else if (LOCAL_FILE.test(image)) {
        const message = say`${fields.image} is a file of one machine, so other nodes will not find it, and nobody can repeat the results.`
        yield report(at('image'), message, 'Name an image in a registry.', { group: 'local-file' })
      } else if (BARE_TAG.test(image)) {
        const message = say`${fields.image} is a tag with no repository, so no node can pull it.`
        yield report(at('image'), message, say`Write it as ${'repository:tag'}.`, { group: 'no-repository' })
      } else if (wrongTarget && workerHardware.length === 0) {
        const message = `${say`${fields.image}`} is built for ${wrongTarget.builtFor}, and will not run on ${say`${fields.runner}`}.`
        yield report(at('image'), message, 'Name the image for this hardware.', { group: 'hardware' })
      }
    }
  },
})

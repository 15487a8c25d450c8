// Values from the user's files, shortened so that the part which matters stays in view.

import { clip, say } from '../../findings/text.js'
import type { ConfigFields } from '../../keys/model.js'

const MAX_IMAGE_LENGTH = 90
/** Of two long values that start or end alike, this much of what they share is shown beside the difference. */
const CONTEXT_LENGTH = 30
const MAX_WHOLE_VALUE_LENGTH = 100

/** An image's name with the colon before its tag: `host:5000/vllm:` in `host:5000/vllm:v1`. */
const IMAGE_NAME = /^[^@]*?:(?=[^/]*$)/
/** All but the first 8 digits of a digest such as `@sha256:0123456789abcdef…`. */
const DIGEST_TAIL = /(?<=@sha256:\w{8})\w+/

/** Cuts out the middle, since tags often differ only in a date or a commit at their end. */
function shortenImage(image: string): string {
  const text = image.replace(DIGEST_TAIL, '…')
  if (text.length <= MAX_IMAGE_LENGTH) return text
  return clip(text, MAX_IMAGE_LENGTH / 2) + text.slice(-MAX_IMAGE_LENGTH / 2)
}

/** Such as "`org/model` on `vllm:v1`". */
export const describeModelAndImage = ({ model, image }: ConfigFields): string => say`${model} on ${shortenImage(image)}`

/** Does not repeat the image's name if only its tag changed: "image `vllm:v1` → `v2`". */
export function describeImageChange({ before = '', after = '' }: { before?: string; after?: string }): string {
  const oldName = IMAGE_NAME.exec(before)?.[0] ?? ''
  const newPart = after.startsWith(oldName) ? after.slice(oldName.length) : after
  return say`image ${shortenImage(before)} → ${shortenImage(newPart)}`
}

function countEqualItems(a: string[], b: string[]): number {
  const firstDifference = a.findIndex((item, index) => item !== b[index])
  return firstDifference < 0 ? a.length : firstDifference
}

/** "`old` → `new`". Long values, such as JSON, lose the start and the end that they share. */
export function describeValueChange(before: string, after: string): string {
  if (Math.max(before.length, after.length) <= MAX_WHOLE_VALUE_LENGTH) return say`${before} → ${after}`
  const oldLetters = [...before]
  const newLetters = [...after]
  const sharedStart = countEqualItems(oldLetters, newLetters)
  const sharedEnd = countEqualItems(oldLetters.slice(sharedStart).reverse(), newLetters.slice(sharedStart).reverse())
  const cutAtStart = Math.max(0, sharedStart - CONTEXT_LENGTH)
  const cutAtEnd = Math.max(0, sharedEnd - CONTEXT_LENGTH)
  const shorten = (letters: string[]): string => {
    const middle = letters.slice(cutAtStart, letters.length - cutAtEnd).join('')
    return (cutAtStart > 0 ? '…' : '') + middle + (cutAtEnd > 0 ? '…' : '')
  }
  return say`${shorten(oldLetters)} → ${shorten(newLetters)}`
}

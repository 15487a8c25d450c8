import { unicodeEscape } from '../values.js'

/** What makes the runner take an output for a secret, and drop it: `Bearer x`, `PWD=x`, `https://a:b@`. */
const LOOKS_SECRET = /(?<=bearer)\s|(?<=(?:password|pwd)\s{0,8})=|(?<=:\/)\/(?=[^\s/@"]{0,200}:[^\s/@"]{0,200}@)/gi

/** In JSON, the escape means the same text. A secret's own value is still found, and still dropped. */
export const unmaskable = (text: string): string => text.replace(LOOKS_SECRET, unicodeEscape)

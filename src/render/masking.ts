// Keeps the Actions runner from dropping a job output that only looks as if it held a secret.

import { unicodeEscape } from '../values.js'

/** Each matches one character of a form that the runner takes for a secret. */
const SECRET_LOOKALIKES = [
  // The space in `Bearer x`.
  /(?<=bearer)\s/,
  // The equals sign in `PWD=x` or `password = x`.
  /(?<=(?:password|pwd)\s{0,8})=/,
  // The second slash in `https://user:word@host`.
  /(?<=:\/)\/(?=[^\s/@"]{0,200}:[^\s/@"]{0,200}@)/,
]
const ANY_SECRET_LOOKALIKE = new RegExp(SECRET_LOOKALIKES.map(({ source }) => source).join('|'), 'gi')

/**
 * Writes one character of each lookalike as a Unicode escape, so that JSON still parses to the same value.
 * The runner also looks for the values of real secrets, and still drops an output that holds one.
 */
export const escapeSecretLookalikes = (text: string): string => text.replace(ANY_SECRET_LOOKALIKE, unicodeEscape)

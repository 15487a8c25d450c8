// Reads typed values from one row of a result file. A value that is absent or unusable does not throw: its name is
// noted, so that the row can be left out with all its reasons at once.

import { type Fields, valueAt } from '../values.js'

/** A figure outside these bounds is no measurement, and would not print as a plain number. */
const MIN_FIGURE = 1e-6
const MAX_FIGURE = 1e12

/** Field names may be paths with dots, such as `metrics.tput_per_gpu`. */
export class FieldReader {
  /** The fields that were required, and could not be used. */
  readonly unusableFields: string[] = []

  constructor(private readonly fields: Fields) {}

  /** Null and empty text count as absent. */
  private valueOf(name: string): unknown {
    const value = valueAt(this.fields, ...name.split('.'))
    if (typeof value === 'string') return value.trim() || undefined
    return value ?? undefined
  }

  has(name: string): boolean {
    return this.valueOf(name) !== undefined
  }

  /** In the letter case in which it is written. */
  optionalText(name: string): string | undefined {
    const value = this.valueOf(name)
    return typeof value === 'string' ? value : undefined
  }

  /** In lower case. `fallback` is for an absent field. */
  word(name: string, fallback?: string): string {
    const value = this.valueOf(name) ?? fallback
    if (typeof value === 'string') return value.toLowerCase()
    this.unusableFields.push(name)
    return ''
  }

  optionalNumber(name: string, min = MIN_FIGURE): number | undefined {
    const value = this.valueOf(name)
    if (typeof value !== 'number' && typeof value !== 'string') return undefined
    const number = Number(value)
    return number >= min && number <= MAX_FIGURE ? number : undefined
  }

  number(name: string, min = MIN_FIGURE): number {
    const number = this.optionalNumber(name, min)
    if (number === undefined) this.unusableFields.push(name)
    return number ?? 1
  }

  /** False if absent. Jobs write some of their flags as text. */
  flag(name: string): boolean {
    const value = this.valueOf(name) ?? false
    if (typeof value === 'boolean') return value
    const word = typeof value === 'string' ? value.toLowerCase() : undefined
    if (word !== 'true' && word !== 'false') this.unusableFields.push(name)
    return word === 'true'
  }

  /** The row's `date`, in milliseconds since 1970. A job's own rows have none, and get 0. */
  date(): number {
    const text = this.optionalText('date') ?? ''
    // Unless the year comes first, nobody can tell the day from the month.
    return /^\d{4}/.test(text) ? Date.parse(text) || 0 : 0
  }
}

// An amount of GPU time in words, rounded the same way wherever it is shown.

import { count } from '../findings/text.js'

/** Keeps one decimal below 10 hours. An amount that is too small for that is not rounded down to zero. */
export function formatGpuHours(hours: number): string {
  if (hours > 0 && hours < 0.05) return 'under 0.1 GPU-hours'
  const rounded = hours < 10 ? Number(hours.toFixed(1)) : Math.round(hours)
  return count(rounded, 'GPU-hour')
}

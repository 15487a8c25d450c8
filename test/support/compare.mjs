// Compares rows of results in memory.
import { compareResults } from '../../src/results/comparison.ts'
import { readResultSet } from '../../src/results/files.ts'
import { snapshotOf } from './in-memory.mjs'

export async function resultSetOf(rows) {
  return readResultSet(await snapshotOf({ 'rows.json': JSON.stringify(rows) }), ['rows.json'])
}

export async function compareRows(results, baseline, runKind) {
  return compareResults(await resultSetOf(results), baseline && (await resultSetOf(baseline)), runKind)
}

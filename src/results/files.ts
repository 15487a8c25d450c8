// Reads the result files that a workflow has downloaded. A pull request's jobs wrote them, so they are untrusted.

import { asFindings, type Finding, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { parseJson } from '../project/json.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { asList, canonicalJson, distinctBy, sha256 } from '../values.js'
import { type EvalScore, type Measurement, readRow, type SkippedRow } from './rows.js'

/** All that one side of a comparison holds: the run's results, or the baseline. */
export interface ResultSet {
  measurements: Measurement[]
  evals: EvalScore[]
  /** How many rows were left out for each reason. */
  skipped: Map<string, number>
  /** Those of the reasons that mean a failed benchmark. */
  failureReasons: Set<string>
  /** One for each file that could not be read. The other files still count. */
  errors: Finding[]
}

/** A JSON string, or else `NaN` or `Infinity`, which Python writes though JSON has no such numbers. */
const STRING_OR_NON_FINITE_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?Infinity|NaN/g

function replaceNonFiniteNumbers(text: string): string {
  if (!/NaN|Infinity/.test(text)) return text
  return text.replace(STRING_OR_NON_FINITE_NUMBER, (_, string?: string) => string ?? 'null')
}

/** The file at `path`, or every JSON file below it if it is a folder. */
async function listJsonFiles(disk: Revision, path: string): Promise<string[]> {
  const filesBelow = disk.walk(path)
  const isFile = filesBelow.length === 0 && disk.has(path) && !disk.isSubmodule(path)
  if (isFile) return [path]
  const jsonFiles = filesBelow.filter((file) => /\.json$/i.test(file)).sort()
  if (jsonFiles.length > 0) return jsonFiles
  const message = disk.has(path) ? say`The folder holds no ${'.json'} file.` : 'There is no such file or folder.'
  refuse('missing-file', { file: path, line: 1 }, message, 'Correct the path, or download the results first.')
}

async function readJsonRows(disk: Revision, file: string): Promise<unknown[]> {
  const source = await requireSource(disk, file)
  const text = replaceNonFiniteNumbers(source.text)
  return asList(parseJson({ ...source, text }, 'The file', 'It must hold one row of results, or a list of them.'))
}

/** Deeper than any real row. Hashing a file that is nested without end would overflow the stack. */
const MAX_HASHED_DEPTH = 10

function limitDepth(value: unknown, depth: number): unknown {
  if (typeof value !== 'object' || value === null) return value
  if (depth === 0) return null
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, limitDepth(member, depth - 1)]))
}

/** Equal for two copies of one row. It covers the fields that we do not read too, such as an eval's `tp`. */
const hashRow = (written: unknown): string => sha256(canonicalJson(limitDepth(written, MAX_HASHED_DEPTH)))

function addRow(set: ResultSet, row: Measurement | EvalScore | SkippedRow): void {
  if (row.kind === 'measurement') set.measurements.push(row)
  else if (row.kind === 'eval') set.evals.push(row)
  else {
    set.skipped.set(row.reason, (set.skipped.get(row.reason) ?? 0) + 1)
    if (row.hasFailed) set.failureReasons.add(row.reason)
  }
}

/** `paths` are files, or folders whose JSON files all count. */
export async function readResultSet(disk: Revision, paths: string[]): Promise<ResultSet> {
  const set: ResultSet = { measurements: [], evals: [], skipped: new Map(), failureReasons: new Set(), errors: [] }
  const keepError = (thrown: unknown): [] => {
    set.errors.push(...asFindings(thrown))
    return []
  }
  const listings = await Promise.all(paths.map((path) => listJsonFiles(disk, path).catch(keepError)))

  // A workflow often downloads a row twice: in its job's own file, and in the collected one.
  const seenRows = new Set<string>()
  for (const file of distinctBy(listings.flat(), disk.resolveLink)) {
    for (const written of await readJsonRows(disk, file).catch(keepError)) {
      const row = readRow(written)
      const hash = hashRow(written)
      // Other JSON that lies beside the results, such as `{}`, can be equal without being a copy.
      const isResult = row.kind !== 'skipped' || row.hasFailed
      if (isResult && seenRows.has(hash)) continue
      seenRows.add(hash)
      addRow(set, row)
    }
  }
  return set
}

// Result files that a workflow has downloaded. They are untrusted.

import type { Finding } from '../findings/finding.js'
import { asFindings, refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { parseJson } from '../project/json.js'
import { requireSource } from '../project/source.js'
import type { Revision } from '../revisions/revision.js'
import { asList, distinctBy } from '../values.js'
import type { Measurement } from './rows.js'
import { readRow } from './rows.js'

export interface Rows {
  measurements: Measurement[]
  /** Why rows were left out, and how many. */
  skipped: Map<string, number>
  /** Files that could not be read. The others count all the same. */
  faults: Finding[]
}

export const wasRead = ({ faults, measurements }: Rows): boolean => faults.length === 0 || measurements.length > 0

/** Python writes these for numbers that JSON lacks. */
const STRING_OR_NOT_A_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*"?)|-?Infinity|NaN/g

function filesAt(disk: Revision, path: string): string[] {
  const below = disk.walk(path)
  if (below.length === 0 && disk.has(path) && !disk.isSubmodule(path)) return [path]
  const files = below.filter((file) => /\.json$/i.test(file)).sort()
  const message = disk.has(path) ? say`The folder holds no ${'.json'} file.` : 'There is no such file or folder.'
  return files.length > 0
    ? files
    : refuse('missing-file', { file: path, line: 1 }, message, 'Correct the path, or download the results first.')
}

async function rowsIn(disk: Revision, file: string): Promise<unknown[]> {
  const source = await requireSource(disk, file)
  const text = /NaN|Infinity/.test(source.text)
    ? source.text.replace(STRING_OR_NOT_A_NUMBER, (_, string?: string) => string ?? 'null')
    : source.text
  return asList(parseJson({ ...source, text }, 'The file', 'It must hold one row of results, or a list of them.'))
}

/** `paths` are files, or folders whose JSON files all count. */
export async function readRows(disk: Revision, paths: string[]): Promise<Rows> {
  const rows: Rows = { measurements: [], skipped: new Map(), faults: [] }
  const attempt = async <T>(read: () => T[] | Promise<T[]>): Promise<T[]> => {
    try {
      return await read()
    } catch (thrown) {
      rows.faults.push(...asFindings(thrown))
      return []
    }
  }
  const files = await Promise.all(paths.map((path) => attempt(() => filesAt(disk, path))))
  for (const file of distinctBy(files.flat(), disk.resolveLink))
    for (const row of (await attempt(() => rowsIn(disk, file))).map(readRow)) {
      if (typeof row === 'string') rows.skipped.set(row, (rows.skipped.get(row) ?? 0) + 1)
      else rows.measurements.push(row)
    }
  return rows
}

import { setImmediate } from 'node:timers/promises'
import { count } from '../findings/text.js'
import type { Revision } from '../revisions/revision.js'
import { validate } from '../sweep/validate.js'
import { memoize } from '../values.js'
import { print, printFindings, progress } from './print.js'
import type { FileFlags, Workspace } from './workspace.js'

/** Nearly all of the time goes to parsing files, each as it is read. */
function withProgress(files: Revision): Revision {
  let number = 0
  let turn = Promise.resolve()
  const read = async (path: string): Promise<Uint8Array | undefined> => {
    // Files that are asked for together take turns, so that each is parsed before the next is named.
    turn = turn.then(() => setImmediate())
    await turn
    progress(`Checking file ${++number}: ${path}`)
    return files.read(path)
  }
  return { ...files, read: memoize(read), list: memoize(files.list), has: memoize(files.has) }
}

export async function validateFiles(workspace: Workspace, files: string[], flags: FileFlags): Promise<void> {
  const settings = await workspace.settings(workspace.files, flags)
  const { keys, entries, findings } = await validate(
    withProgress(workspace.files),
    settings,
    files.map(workspace.path),
  ).finally(() => progress(''))
  const total = (level: string): string => count(findings.filter((one) => one.level === level).length, level)
  printFindings(findings)
  print(
    `Checked ${count(keys, 'key')} and ${count(entries, 'entry', 'entries')}: ${total('error')}, ${total('warning')}.`,
  )
}

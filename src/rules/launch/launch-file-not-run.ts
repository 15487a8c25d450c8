import { say } from '../../findings/text.js'
import { pointsWithoutEntry } from '../../plan/plan.js'
import { launchChangesIn } from '../../review/launch-changes.js'
import { distinct, groupBy } from '../../values.js'
import { report, warning } from '../rule.js'

export const launchFileNotRun = warning({
  name: 'launch-file-not-run',
  about: 'A launch file changed, and its keys do not run.',
  except: 'an edit to comments or layout alone, and a key that already has `no-entry`',
  waits: true,
  async *check({ change, plan, catalogue }) {
    if (!change) return
    const running = new Set(plan?.keys)
    // `no-entry` has the same way out. It stands in for this rule only where it is at least as loud.
    const { 'no-entry': theirs = 'warning', 'launch-file-not-run': ours = 'warning' } = catalogue.settings.rules
    const told = theirs === 'error' || theirs === ours ? pointsWithoutEntry(change) : new Set<string>()
    // All at once, so that the scripts are read in batches.
    await Promise.all(
      change.nearChanges.filter(({ changed, isScript }) => changed && isScript).map(launchChangesIn(change.comparison)),
    )
    for (const [path, users] of groupBy(change.nearChanges, (file) => file.path)) {
      const idle = users.filter(({ key, changed }) => changed && !running.has(key) && !told.has(key))
      const [first] = idle
      if (!path || !first || (first.isScript && (await launchChangesIn(change.comparison)(first)).isCosmetic)) continue
      const replaced = distinct(users.flatMap(({ basePath }) => (basePath && basePath !== path ? basePath : [])))
      const what = replaced.length > 0 ? say`now serves in place of ${replaced}` : 'changed'
      const message = `This launch file ${what}, ${say`and no job runs for ${distinct(idle.map(({ key }) => key))}.`}`
      const fix = say`If results may change, run ${'sweep-matrix changelog add'}, or add ${'scripts'} to ${'select'}.`
      yield report({ file: path, line: 1 }, message, fix)
    }
  },
})

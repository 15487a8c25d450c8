// The benchmark. It times the bundles in dist/ beside those of an earlier commit, and counts the action's round trips.
// It prints a Markdown table, and fails if a limit is passed. docs/performance.md has the method.
import { existsSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { join, resolve } from 'node:path'
import { Command, InvalidArgumentError } from 'commander'
import { assertFreshBundle, PROJECT } from '../test/support/runner.mjs'
import { LAST_RELEASE, unpackBundles } from './baseline.mjs'
import { createCases } from './cases.mjs'
import { measureJobsAndMemory, measureMilliseconds } from './measure.mjs'
import { countRoundTrips } from './round-trips.mjs'

const MAX_TIME_RATIO = 1.35
const MAX_ROUND_TRIPS = 11

const CURRENT_DIST = join(PROJECT, 'dist')

function parseRounds(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.')
  return Number(text)
}

/** Cases and versions take turns, so that a busy spell on the machine hits them all alike. The best time counts. */
function measureCases(cases, baselineDist, rounds) {
  const rows = cases.map((benchCase) => ({
    benchCase,
    current: { ...measureJobsAndMemory(benchCase, CURRENT_DIST), ms: Infinity },
    baseline: { ...measureJobsAndMemory(benchCase, baselineDist), ms: Infinity },
  }))
  for (let round = 0; round < rounds; round++) {
    for (const { benchCase, current, baseline } of rows) {
      current.ms = Math.min(current.ms, measureMilliseconds(benchCase, CURRENT_DIST))
      baseline.ms = Math.min(baseline.ms, measureMilliseconds(benchCase, baselineDist))
    }
  }
  return rows.map((row) => ({ ...row, ratio: row.current.ms / row.baseline.ms }))
}

function printTable(rows, baselineRef) {
  console.log(`| Work | Jobs | Time | At \`${baselineRef}\` | Ratio | Peak memory |`)
  console.log('|---|--:|--:|--:|--:|--:|')
  for (const { benchCase, current, baseline, ratio } of rows) {
    const cells = [
      benchCase.name,
      current.jobs ?? '',
      `${current.ms.toFixed(0)} ms`,
      `${baseline.ms.toFixed(0)} ms`,
      ratio.toFixed(2),
      `${current.peakMib.toFixed(0)} MiB`,
    ]
    console.log(`| ${cells.join(' | ')} |`)
  }
}

function listFailures({ benchCase, current, baseline, ratio }) {
  const { name, maxRatio = MAX_TIME_RATIO, maxMib = Infinity } = benchCase
  const failures = []
  if (current.jobs !== baseline.jobs) {
    failures.push(`${name} gives ${current.jobs} jobs and the baseline ${baseline.jobs}, so the times do not compare.`)
  }
  if (ratio > maxRatio) {
    failures.push(`${name} takes ${ratio.toFixed(2)} times the baseline's time. The limit is ${maxRatio}.`)
  }
  if (current.peakMib >= maxMib) {
    failures.push(`${name} takes ${current.peakMib.toFixed(0)} MiB. It must stay under ${maxMib}.`)
  }
  return failures
}

async function runBenchmark(clonePath, { baseline, rounds }) {
  if (!existsSync(join(clonePath, '.git'))) throw new Error(`${clonePath} is not the root of a git clone.`)
  assertFreshBundle()
  const baselineDist = unpackBundles(baseline)
  const { timed, pullRequest } = createCases(resolve(clonePath))

  console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, best of ${rounds}.\n`)
  const rows = measureCases(timed, baselineDist, rounds)
  printTable(rows, baseline)
  const { roundTrips, requests } = await countRoundTrips(pullRequest)
  console.log(`\nWith no checkout, a plan and both comments take ${roundTrips} round trips (${requests} requests).`)

  const failures = rows.flatMap(listFailures)
  if (roundTrips > MAX_ROUND_TRIPS) failures.push(`The action may take at most ${MAX_ROUND_TRIPS} round trips.`)
  if (failures.length > 0) throw new Error(failures.join('\n'))
}

const program = new Command('npm run bench --')
  .argument('<clone>', 'a clone of InferenceX, with commit 843c625 checked out')
  .option('--baseline <ref>', 'the commit of this project to compare with', LAST_RELEASE)
  .option('--rounds <count>', 'how often to run each case', parseRounds, 10)
  .showHelpAfterError()
  .action(runBenchmark)

await program.parseAsync().catch((error) => {
  console.error(`\n${error.message}`)
  process.exitCode = 1
})

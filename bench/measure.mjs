// Runs one case with one version's bundles, as a whole process.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

const PRINT_PEAK_MEMORY = `data:text/javascript,process.on('exit',()=>console.error('peak KiB',process.resourceUsage().maxRSS))`

function runCase({ name, bundle, args, cwd, env }, dist, nodeFlags = []) {
  const script = join(dist, bundle, 'index.js')
  // Inherit only PATH. Variables such as NODE_EXTRA_CA_CERTS slow Node's start, which would flatter the ratios.
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, maxBuffer: Infinity }
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, script, ...args], options)
  if (status !== 0) throw new Error(`${name} failed with ${script}:\n${stderr}${stdout}`)
  return { stdout, stderr }
}

export function measureMilliseconds(benchCase, dist) {
  const started = performance.now()
  runCase(benchCase, dist)
  return performance.now() - started
}

/** Apart from the timed runs, because the hook that reports the memory takes time itself. */
export function measureJobsAndMemory(benchCase, dist) {
  const { stdout, stderr } = runCase(benchCase, dist, ['--import', PRINT_PEAK_MEMORY])
  const peakKib = Number(/peak KiB (\d+)/.exec(stderr.toString())[1])
  return { jobs: benchCase.countJobs?.(stdout.toString()), peakMib: peakKib / 1024 }
}

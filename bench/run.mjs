// Times whole processes beside `node -e 0`. Usage: npm run bench -- PATH-OF-A-CLONE [ROUNDS]
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { resolve } from 'node:path'
import { ACTION, CLI, pullRequestEvent, stepEnv } from '../test/support/runner.mjs'
import { addEntry, CHANGELOG, replace } from '../test/support/sample.mjs'
import { benchRepository, wholeClone } from './files.mjs'

const [path, rounds = '10'] = process.argv.slice(2)
if (!path) {
  console.error('Usage: npm run bench -- PATH-OF-A-CLONE [ROUNDS]')
  process.exit(2)
}

const PEAK_MEMORY = `data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))`
const [once, tenfold] = [1, 10].map((times) => benchRepository(resolve(path), times))

const [SCRIPT_KEY, RECIPE_KEY] = ['dsr1-fp8-h200-sglang', 'dsv4-fp4-gb300-dynamo-sglang']
const scripted = wholeClone(resolve(path), {
  [CHANGELOG]: addEntry(SCRIPT_KEY),
  'benchmarks/single_node/fixed_seq_len/dsr1_fp8_h200.sh': replace(/(--mem-fraction-static[ =])[\d.]+/, '$10.81'),
})
const withRecipes = wholeClone(resolve(path), { [CHANGELOG]: addEntry(RECIPE_KEY) })

const JOBS = {
  plan: (stdout) => /(\d+) jobs/.exec(stdout)[1],
  'full-sweep': (stdout) => JSON.parse(stdout).length,
  validate: () => '',
}

function command(name, { repository }, args, targets) {
  return {
    name,
    args: [CLI, ...args],
    cwd: repository.dir,
    ...targets,
    jobs: ({ stdout }) => JOBS[args[0]](stdout),
  }
}

function action({ repository, commits }) {
  const env = stepEnv({
    workspace: repository.dir,
    event: pullRequestEvent(commits),
    sha: commits.merge,
    inputs: { comments: 'none' },
  })
  const jobs = () => /^job-count<<.*\n(\d+)/m.exec(readFileSync(env.GITHUB_OUTPUT, 'utf8'))[1]
  return {
    name: 'the action, same plan, local clone, no comments',
    args: [ACTION],
    cwd: repository.dir,
    env,
    most: 10,
    jobs,
  }
}

const bare = { name: '`node -e 0`', args: ['-e', '0'], jobs: () => '' }
const sweep = command('`full-sweep`', once, ['full-sweep'], { most: 20 })
const works = [
  bare,
  command('`plan`, one new entry', once, ['plan'], { most: 6, mostMib: 100 }),
  command('the same, on ten times the files', tenfold, ['plan'], { most: 12 }),
  action(once),
  sweep,
  command('the same, on ten times the files', tenfold, ['full-sweep'], { most: 10, of: sweep, mostMib: 300 }),
  command('whole clone: `plan`, an entry and an edited script', scripted, ['plan'], { most: 9 }),
  command('whole clone: `plan`, a key with 7 recipe files', withRecipes, ['plan'], { most: 12 }),
  command('whole clone: `validate`', withRecipes, ['validate'], { most: 120 }),
]

function run({ name, args, cwd, env }, flags = []) {
  // Only PATH: NODE_EXTRA_CA_CERTS, for one, slows Node's start and flatters the ratios.
  const options = { cwd, env: { PATH: process.env.PATH, ...env }, maxBuffer: Infinity }
  const started = performance.now()
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, ...args], options)
  const ms = performance.now() - started
  if (status !== 0) throw new Error(`${name} failed: ${stderr}${stdout}`)
  return { ms, stdout: String(stdout), stderr: String(stderr) }
}

// Rounds take turns, so that a busy spell on the machine hits every row alike.
for (let round = 0; round < Number(rounds); round++) {
  for (const work of works) work.ms = Math.min(work.ms ?? Infinity, run(work).ms)
}

console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}, best of ${rounds}\n`)
console.log('| Work | Jobs | Time | × `node -e 0` | Peak memory | Target |\n|---|--:|--:|--:|--:|---|')
for (const work of works) {
  const result = run(work, ['--import', PEAK_MEMORY])
  const mib = /peak (\d+)/.exec(result.stderr)[1] / 1024
  const ratio = work.ms / (work.of ?? bare).ms
  const isMissed = ratio > work.most || mib > work.mostMib
  const targets = [
    work.most && `${work.most} ×${work.of ? ` the row above (is ${ratio.toFixed(1)})` : ''}`,
    work.mostMib && `${work.mostMib} MiB`,
  ]
  const cells = [
    work.name,
    work.jobs(result),
    `${work.ms.toFixed(0)} ms`,
    (work.ms / bare.ms).toFixed(1),
    `${mib.toFixed(0)} MiB`,
  ]
  console.log(`| ${cells.join(' | ')} | ${targets.filter(Boolean).join('; ')}${isMissed ? ': MISSED' : ''} |`)
  if (isMissed) process.exitCode = 1
}

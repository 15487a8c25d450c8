// Preloaded into the tests' hundreds of short processes, which else spend half of their time compiling.
// The install tests, the demo and the examples start the bundles without it.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs')
const Module = require('node:module')
const { basename, dirname, join } = require('node:path')
const { setFlagsFromString } = require('node:v8')
const { Script } = require('node:vm')

const bundleOf = (file) => basename(dirname(file))

// A V8 flag voids the compiled code that Node ships, so its modules come first.
const NETWORK = ['https', 'zlib', 'dns', 'assert', 'worker_threads', 'perf_hooks', 'diagnostics_channel']
for (const name of ['crypto', 'child_process', 'fs/promises', 'os']) require(name)
if (bundleOf(process.argv[1]) === 'action') for (const name of NETWORK) require(name)

// Runs this short never earn back what the optimising compilers cost.
setFlagsFromString('--liftoff-only')
setFlagsFromString('--no-opt')

// What NODE_COMPILE_CACHE does from Node 22 on. The folder lasts for one test run, so nothing in it is stale.
Module._extensions['.js'] = (module, filename) => {
  const cache = join(process.env.SWEEP_MATRIX_SCRATCH, `${bundleOf(filename)}-${basename(filename)}`)
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined
  const script = new Script(Module.wrap(readFileSync(filename, 'utf8').replace(/^#!.*/, '')), { filename, cachedData })
  // At the end, so that it holds the functions that were compiled on first use.
  if (!cachedData)
    process.on('exit', () => {
      writeFileSync(cache + process.pid, script.createCachedData())
      renameSync(cache + process.pid, cache)
    })
  script.runInThisContext()(module.exports, Module.createRequire(filename), module, filename, dirname(filename))
}

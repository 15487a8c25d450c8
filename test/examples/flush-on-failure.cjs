// Gives a JavaScript action that fails under act the same wait as flush-on-failure.sh gives a script.
const { spawnSync } = require('node:child_process')

process.on('exit', (code) => {
  if (code !== 0) spawnSync('bash', ['-c', 'exit 1'], { stdio: 'inherit' })
})

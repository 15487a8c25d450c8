// Stands in for actions/upload-artifact, with the same library. It ignores the lines of `path` that leave files out.
const { execFileSync } = require('node:child_process')
const { statSync } = require('node:fs')
const { dirname, resolve } = require('node:path')

const { env } = process
const patterns = env.INPUT_PATH.split('\n').filter((line) => !line.startsWith('!'))
const findFiles = 'for path in $*; do if [ -e "$path" ]; then find "$path" -type f; fi; done'
const found = execFileSync('sh', ['-c', findFiles, 'sh', ...patterns], { encoding: 'utf8' })
const files = found.split('\n').filter(Boolean)

/** Paths in the artifact start from the one folder that was named, or from that of the one file. */
function findRoot() {
  const named = patterns.length === 1 && statSync(patterns[0], { throwIfNoEntry: false })
  if (!named) return '.'
  return named.isDirectory() ? patterns[0] : dirname(patterns[0])
}

if (files.length > 0) {
  require('@actions/artifact').default.uploadArtifact(env.INPUT_NAME, files, resolve(findRoot()))
} else if (env['INPUT_IF-NO-FILES-FOUND'] === 'error') {
  console.log(`::error::No files were found for ${env.INPUT_NAME}.`)
  process.exitCode = 1
}

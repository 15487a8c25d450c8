#!/usr/bin/env node
// The entry of the command line. It runs one command, and turns whatever that throws into a message and an exit code.

import { CommanderError } from 'commander'
import { applyLevels, asFindings } from '../findings/finding.js'
import { printFindings } from './print.js'
import { createProgram } from './program.js'

const EXIT_WRONG_USAGE = 2

function reportFailure(thrown: unknown): void {
  if (thrown instanceof CommanderError) {
    // Commander has printed its message already. It also throws after `--help` and `--version`, with the code 0.
    process.exitCode = thrown.exitCode === 0 ? 0 : EXIT_WRONG_USAGE
  } else {
    printFindings(applyLevels(asFindings(thrown), {}))
  }
}

// A reader such as `head` may close the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printFindings(asFindings(error))
})

createProgram().parseAsync().catch(reportFailure)

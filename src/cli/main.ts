#!/usr/bin/env node
import { CommanderError } from 'commander'
import { applyLevels, asFindings } from '../findings/finding.js'
import { printFindings } from './print.js'
import { createProgram } from './program.js'

const WRONG_USAGE = 2

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printFindings(asFindings(error))
})

createProgram()
  .parseAsync()
  .catch((thrown) => {
    if (thrown instanceof CommanderError) process.exitCode = thrown.exitCode === 0 ? 0 : WRONG_USAGE
    else printFindings(applyLevels(asFindings(thrown), {}))
  })

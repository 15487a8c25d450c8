// What the commands of the command line share. Each command has a file with its flags, its help and its code,
// and exports one `add…Command` function, which program.ts lists.

import type { FileFlags, Workspace } from './workspace.js'

/** Gives a command the global flags. Call these inside its action, since the flags are not parsed before then. */
export interface CommandContext {
  /** The folder that `-C` names, or else the current one. */
  workingDirectory(): string
  /** A command that does not need git also works outside a repository. */
  openWorkspace(options: { needsGit: boolean }): Workspace
  /** A command's own flags, together with the global `--settings`. */
  withGlobalFlags<Flags extends object>(flags: Flags): Flags & FileFlags
}

/** The "Examples" section of a command's help. Each example is what follows `sweep-matrix`. */
export function formatExamples(...examples: string[]): string {
  const lines = examples.map((example) => `  sweep-matrix ${example}`)
  return `\nExamples:\n${lines.join('\n')}`
}

// The `changelog` command, which only groups the commands that edit the changelog.

import type { Command } from 'commander'
import { addChangelogAddCommand } from './changelog-add.js'
import { addChangelogFixCommand } from './changelog-fix.js'
import type { CommandContext } from './command.js'

export function addChangelogCommands(program: Command, context: CommandContext): void {
  const changelog = program.command('changelog').description('add an entry to the changelog, or resolve its conflict')
  addChangelogAddCommand(changelog, context)
  addChangelogFixCommand(changelog, context)
}

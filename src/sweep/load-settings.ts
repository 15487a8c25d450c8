// Reads the settings file for a run, and checks the rule names in it against the list of rules.
// `project/settings.ts` cannot do that alone, since the rules import it.

import { readSettings, type Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { RULES } from '../rules/list.js'

export function loadSettings(revision: Revision, file?: string): Promise<Settings> {
  return readSettings(revision, file, RULES)
}

// Reads the settings file for a run, and checks the rule names in it against the list of rules.
// `readSettings` cannot do that alone, since its folder may not import the rules.

import { readSettings } from '../project/read-settings.js'
import type { Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { RULES } from '../rules/list.js'

export function loadSettings(revision: Revision, file?: string): Promise<Settings> {
  return readSettings(revision, file, RULES)
}

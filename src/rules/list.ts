import { RAISED } from '../findings/raised.js'
import { cutDescription } from './entries/cut-description.js'
import { emptyEntry } from './entries/empty-entry.js'
import { lostEvals } from './entries/lost-evals.js'
import { noEntry } from './entries/no-entry.js'
import { prLink } from './entries/pr-link.js'
import { emptiedMaster } from './files/emptied-master.js'
import { ignoredFile } from './files/ignored-file.js'
import { unknownPriorityField } from './files/unknown-priority-field.js'
import { digestDropped } from './keys/digest-dropped.js'
import { duplicatePoint } from './keys/duplicate-point.js'
import { gpuCount } from './keys/gpu-count.js'
import { missingKvTransfer } from './keys/missing-kv-transfer.js'
import { undeclaredField } from './keys/undeclared-field.js'
import { unknownRunner } from './keys/unknown-runner.js'
import { unusualLength } from './keys/unusual-length.js'
import { launchFileNotRun } from './launch/launch-file-not-run.js'
import { missingRecipe } from './launch/missing-recipe.js'
import { missingScript } from './launch/missing-script.js'
import { recipeSyntax } from './launch/recipe-syntax.js'
import { shadowedScript } from './launch/shadowed-script.js'
import { unreadVariable } from './launch/unread-variable.js'
import { generatorDiffers } from './plan/generator-differs.js'
import { matrixTooBig } from './plan/matrix-too-big.js'
import { unaskedSweep } from './plan/unasked-sweep.js'
import { unusualKind } from './plan/unusual-kind.js'
import type { Rule } from './rule.js'

/** Every rule, in the order in which findings are shown. docs/rules.md is made from this list. */
export const RULES: Rule[] = [
  ...Object.entries(RAISED).map(([name, facts]) => ({ name, ...facts })),
  noEntry,
  emptyEntry,
  lostEvals,
  prLink,
  cutDescription,
  undeclaredField,
  gpuCount,
  digestDropped,
  unknownRunner,
  missingKvTransfer,
  unusualLength,
  duplicatePoint,
  missingScript,
  missingRecipe,
  recipeSyntax,
  shadowedScript,
  launchFileNotRun,
  unreadVariable,
  ignoredFile,
  emptiedMaster,
  unknownPriorityField,
  unaskedSweep,
  generatorDiffers,
  unusualKind,
  matrixTooBig,
]

// The list of all rules. To add one, write its file and add it here.

import { RAISED_RULES } from '../findings/raised.js'
import { appendOnlyFiles } from './entries/append-only-files.js'
import { changelogLayout } from './entries/changelog-layout.js'
import { cutDescription } from './entries/cut-description.js'
import { describedImage } from './entries/described-image.js'
import { emptyEntry } from './entries/empty-entry.js'
import { lostEvals } from './entries/lost-evals.js'
import { noEntry } from './entries/no-entry.js'
import { prLink } from './entries/pr-link.js'
import { emptiedMaster } from './files/emptied-master.js'
import { ignoredFile } from './files/ignored-file.js'
import { leadingZero } from './files/leading-zero.js'
import { unknownPriorityField } from './files/unknown-priority-field.js'
import { digestDropped } from './keys/digest-dropped.js'
import { duplicatePoint } from './keys/duplicate-point.js'
import { gpuCount } from './keys/gpu-count.js'
import { imageMismatch } from './keys/image-mismatch.js'
import { missingKvTransfer } from './keys/missing-kv-transfer.js'
import { mtpMismatch } from './keys/mtp-mismatch.js'
import { nameMismatch } from './keys/name-mismatch.js'
import { undeclaredField } from './keys/undeclared-field.js'
import { unknownRunner } from './keys/unknown-runner.js'
import { unusualLength } from './keys/unusual-length.js'
import { acceptanceLength } from './launch/acceptance-length.js'
import { launchFileNotRun } from './launch/launch-file-not-run.js'
import { missingScript } from './launch/missing-script.js'
import { shadowedScript } from './launch/shadowed-script.js'
import { generatorDiffers } from './plan/generator-differs.js'
import { matrixTooBig } from './plan/matrix-too-big.js'
import { partialCurve } from './plan/partial-curve.js'
import { unaskedSweep } from './plan/unasked-sweep.js'
import { unusualKind } from './plan/unusual-kind.js'
import { missingRecipe } from './recipes/missing-recipe.js'
import { recipeConc } from './recipes/recipe-conc.js'
import { recipeImage } from './recipes/recipe-image.js'
import { recipeLengths } from './recipes/recipe-lengths.js'
import { recipeNodes } from './recipes/recipe-nodes.js'
import { recipeOffloading } from './recipes/recipe-offloading.js'
import { recipeSyntax } from './recipes/recipe-syntax.js'
import { recipeWorkers } from './recipes/recipe-workers.js'
import { servedModelName } from './recipes/served-model-name.js'
import type { Rule } from './rule.js'
import { enginePatch } from './scripts/engine-patch.js'
import { flagTwice } from './scripts/flag-twice.js'
import { invalidJson } from './scripts/invalid-json.js'
import { lostContinuation } from './scripts/lost-continuation.js'
import { missingChatTemplate } from './scripts/missing-chat-template.js'
import { missingPath } from './scripts/missing-path.js'
import { shellSyntax } from './scripts/shell-syntax.js'
import { unreadVariable } from './scripts/unread-variable.js'
import { unsetVariable } from './scripts/unset-variable.js'

/** Every rule, in the order in which findings are shown. docs/rules.md is made from this list. */
export const RULES: Rule[] = [
  ...Object.entries(RAISED_RULES).map(([name, facts]) => ({ name, ...facts })),
  noEntry,
  emptyEntry,
  partialCurve,
  lostEvals,
  prLink,
  changelogLayout,
  appendOnlyFiles,
  cutDescription,
  describedImage,
  undeclaredField,
  leadingZero,
  nameMismatch,
  mtpMismatch,
  imageMismatch,
  gpuCount,
  digestDropped,
  unknownRunner,
  missingKvTransfer,
  unusualLength,
  duplicatePoint,
  missingScript,
  missingRecipe,
  recipeSyntax,
  recipeImage,
  recipeConc,
  recipeLengths,
  recipeWorkers,
  recipeNodes,
  recipeOffloading,
  servedModelName,
  shellSyntax,
  lostContinuation,
  unsetVariable,
  missingPath,
  flagTwice,
  invalidJson,
  missingChatTemplate,
  enginePatch,
  acceptanceLength,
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

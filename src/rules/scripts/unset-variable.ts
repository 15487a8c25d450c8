// Catches a script that reads a variable that nothing sets, usually after a typo or a copy from another script.
// The job stops on its node or, worse, runs with an empty value.

import type { Report } from '../../findings/finding.js'
import { say, suggestIfTypo } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import type { Script } from '../../launch/script-facts.js'
import { listWorkflowFiles } from '../../project/workflows.js'
import type { Revision } from '../../revisions/revision.js'
import { distinctBy } from '../../values.js'
import { report, warning } from '../rule.js'
import { listValidScripts, type ScriptUse } from './in-scope.js'
import {
  findNamesSetNowhere,
  listDirectlySourcedFiles,
  listSiblingScripts,
  omitNamesSetIn,
  usesEnvCommand,
} from './variable-sources.js'

/** Variables that bash, Slurm, CI or the container's image sets: whole names first, then prefixes and one suffix. */
const PREDEFINED_VARIABLE = new RegExp(
  [
    '^(?:_|HOME|PATH|PWD|OLDPWD|USER|LOGNAME|SHELL|SHLVL|TERM|LANG|TZ|TMPDIR|HOSTNAME|HOSTTYPE|OSTYPE|E?UID|PPID|GROUPS|IFS|PS4)$',
    '^(?:S?RANDOM|SECONDS|EPOCH(?:SECONDS|REALTIME)|LINENO|FUNCNAME|PIPESTATUS|REPLY|OPT(?:ARG|IND)|MAPFILE|SHELLOPTS)$',
    '^(?:BASH|SLURMD?_|HF_|GITHUB_|RUNNER_|LC_|LD_|XDG_|PYTHON|CUDA_|ROCM_|OMPI_|NCCL_|CONDA_|VIRTUAL_ENV|PMIX?_)|_VISIBLE_DEVICES$',
  ].join('|'),
)

/** Every job needs these. If the workflows set none of them, jobs get their values in a way that we cannot see. */
const BASIC_JOB_VARIABLES = ['MODEL', 'TP', 'CONC']

/** The variables that a script needs and does not set itself, each with the first line that needs it. */
function listExternalVariables({
  commands,
  reads,
  setVariables,
  guardedVariables,
}: Script): { name: string; line: number }[] {
  // `check_env_vars A B`, from InferenceX's shared library, stops the job if A or B is empty.
  const checkedWords = commands.filter(([name]) => name?.text === 'check_env_vars').flatMap((words) => words.slice(1))
  const checked = checkedWords.map(({ text, line }) => ({ name: text, line }))
  const readWithoutDefault = reads.filter(({ name }) => !guardedVariables.has(name))
  const needed = distinctBy([...checked, ...readWithoutDefault], ({ name }) => name)
  return needed.filter(({ name }) => /^\w+$/.test(name) && !setVariables.has(name) && !PREDEFINED_VARIABLE.test(name))
}

/** Whether we can see all that the script starts with. A multi-node script also gets variables from outside tools. */
async function isEnvironmentKnown({ path, recipes }: ScriptUse, revision: Revision): Promise<boolean> {
  const [recipe] = recipes
  const isSingleNode = recipe ? !recipe.config.multinode : path.split('/').includes('single_node')
  if (!isSingleNode) return false
  if (await usesEnvCommand(revision)) return true
  const notInWorkflows = await omitNamesSetIn(listWorkflowFiles(revision), BASIC_JOB_VARIABLES, revision)
  return notInWorkflows.length < BASIC_JOB_VARIABLES.length
}

/** A name that starts with `_` is private to the scripts of one folder, so it can be checked in any environment. */
async function findUnsetPrivateNames(names: string[], use: ScriptUse, revision: Revision): Promise<string[]> {
  const privateNames = names.filter((name) => name.startsWith('_'))
  if (privateNames.length === 0) return []
  const relatedFiles = [...listSiblingScripts(use.path, revision), ...listDirectlySourcedFiles(use, revision)]
  return omitNamesSetIn(relatedFiles, privateNames, revision)
}

async function checkScript(use: ScriptUse, catalogue: Catalogue): Promise<Report[]> {
  const variables = listExternalVariables(use.script)
  if (variables.length === 0) return []
  const names = variables.map(({ name }) => name)
  const unsetNames = new Set(
    (await isEnvironmentKnown(use, catalogue.revision))
      ? await findNamesSetNowhere(names, use, catalogue)
      : await findUnsetPrivateNames(names, use, catalogue.revision),
  )
  const unsetVariables = variables.filter(({ name }) => unsetNames.has(name))
  return unsetVariables.map(({ name, line }) => {
    const message = say`Nothing sets ${name}, so the job will stop here or go on with an empty value.`
    const hint = suggestIfTypo(name, [...use.script.setVariables])
    const withDefault = `\${${name}:-…}`
    return report(use.at(line), message, hint + say`Set it, give it a default as in ${withDefault}, or remove it.`)
  })
}

export const unsetVariable = warning({
  name: 'unset-variable',
  about:
    "A single-node script reads a variable that neither it, what it sources, the workflows (also through `command: env`) nor its hardware's launchers set. In other scripts, only a name that starts with `_` counts.",
  except:
    'a variable with a default, `-n` or `-z` anywhere in the script, those of bash, Slurm and Hugging Face, and a script with a `source` that cannot be followed',
  stopsJob: true,
  async *check(scope) {
    const scripts = await listValidScripts(scope)
    // All at once, so that the files they need are read in batches.
    const reportsByScript = await Promise.all(scripts.map((use) => checkScript(use, scope.catalogue)))
    yield* reportsByScript.flat()
  },
})

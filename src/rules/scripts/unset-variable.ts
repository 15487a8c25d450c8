import { basename, join } from 'node:path/posix'
import type { Report } from '../../findings/finding.js'
import { say, suggestSlip } from '../../findings/text.js'
import type { Catalogue } from '../../keys/catalogue.js'
import { clusterOfLauncher, launcherFolder } from '../../launch/launchers.js'
import { readScript, type Script, sourcesOf } from '../../launch/script.js'
import { hardwareOf } from '../../project/runners.js'
import { readLoosely } from '../../project/source.js'
import type { Revision } from '../../revisions/revision.js'
import { distinctBy, memoize, memoizeWeakly } from '../../values.js'
import { report, warning } from '../rule.js'
import { type ScriptUse, soundScripts } from './in-scope.js'

/** What bash, Slurm, CI or a container's image sets. */
const AMBIENT = new RegExp(
  [
    '^(?:_|HOME|PATH|PWD|OLDPWD|USER|LOGNAME|SHELL|SHLVL|TERM|LANG|TZ|TMPDIR|HOSTNAME|HOSTTYPE|OSTYPE|E?UID|PPID|GROUPS|IFS|PS4)$',
    '^(?:S?RANDOM|SECONDS|EPOCH(?:SECONDS|REALTIME)|LINENO|FUNCNAME|PIPESTATUS|REPLY|OPT(?:ARG|IND)|MAPFILE|SHELLOPTS)$',
    '^(?:BASH|SLURMD?_|HF_|GITHUB_|RUNNER_|LC_|LD_|XDG_|PYTHON|CUDA_|ROCM_|OMPI_|NCCL_|CONDA_|VIRTUAL_ENV|PMIX?_)|_VISIBLE_DEVICES$',
  ].join('|'),
)

/** Workflows that set none of these hand a job its values in some way that we cannot see. */
const JOB_VARIABLES = ['MODEL', 'TP', 'CONC']

/** By their text: these files are large, and a name that only seems to be set costs no false warning. */
const namesSetIn = memoizeWeakly((revision: Revision) =>
  memoize(async (path: string): Promise<Set<string>> => {
    const text = ((await readLoosely(revision, path)) ?? '').replace(/^[ \t]*#.*/gm, '')
    const pattern = path.endsWith('.sh') ? /\b\w+(?=[+:]?=)/g : /\b\w+(?=["']?:(?:\s|$)|=)/g
    return new Set(text.match(pattern))
  }),
)

/** Each variable once, where it is first needed. */
function unsetIn({ commands, reads, sets, guarded }: Script): { name: string; line: number }[] {
  const demanded = commands.flatMap(([verb, ...names]) => (verb?.text === 'check_env_vars' ? names : []))
  const needed = [
    ...demanded.map(({ text, line }) => ({ name: text, line })),
    ...reads.filter(({ name }) => !guarded.has(name)),
  ]
  return distinctBy(needed, ({ name }) => name).filter(
    ({ name }) => /^\w+$/.test(name) && !sets.has(name) && !AMBIENT.test(name),
  )
}

/** The files whose variables a single-node script is started with. */
function starters(
  { path, recipes }: ScriptUse,
  { revision, locations }: Catalogue,
): { workflows: string[]; launchers: string[] } {
  const inFolder = (folder: string, pattern: RegExp): string[] =>
    revision.list(folder).flatMap((name) => (pattern.test(name) ? join(folder, name) : []))
  const all = inFolder(launcherFolder(locations.root), /\.sh$/)
  const hardware = [...recipes.map(({ fields }) => hardwareOf(fields.runner)), ...basename(path, '.sh').split('_')]
  const serves = (file: string): boolean =>
    hardware.includes(hardwareOf(clusterOfLauncher(file) ?? basename(file, '.sh')))
  const launchers = all.some(serves) ? all.filter((file) => serves(file) || clusterOfLauncher(file) === undefined) : all
  return { workflows: inFolder('.github/workflows', /\.ya?ml$/), launchers }
}

/** All that a script sources, or nothing if some of it cannot be followed. */
async function sourcedBy(
  script: Script,
  path: string,
  revision: Revision,
  seen = new Set([path]),
): Promise<Script[] | undefined> {
  const found: Script[] = []
  for (const file of sourcesOf(script, path, revision)) {
    if (file && seen.size === seen.add(file).size) continue
    const inner = file && (await readScript(revision, file))
    const further = inner && inner.errors.length === 0 && (await sourcedBy(inner, file, revision, seen))
    if (!further) return undefined
    found.push(inner, ...further)
  }
  return found
}

async function unsetVariables(use: ScriptUse, catalogue: Catalogue): Promise<{ name: string; line: number }[]> {
  const { path, script, recipes } = use
  const { revision } = catalogue
  const setIn = (files: string[]): Promise<Set<string>[]> => Promise.all(files.map(namesSetIn(revision)))
  const isIn = (sets: Set<string>[], name: string): boolean => sets.some((set) => set.has(name))
  let unset = unsetIn(script)
  if (unset.length === 0) return []
  const isSingleNode = recipes.length > 0 ? !recipes[0]?.config.multinode : /(?:^|\/)single_node\//.test(path)
  const { workflows, launchers } = starters(use, catalogue)
  const ofWorkflows = isSingleNode ? await setIn(workflows) : []
  if (JOB_VARIABLES.some((name) => isIn(ofWorkflows, name))) {
    unset = unset.filter(({ name }) => !isIn(ofWorkflows, name))
    const others =
      unset.length > 0
        ? await setIn([...launchers, ...sourcesOf(script, path, revision).flatMap((file) => file ?? [])])
        : []
    unset = unset.filter(({ name }) => !isIn(others, name))
    const sourced = unset.length > 0 ? await sourcedBy(script, path, revision) : []
    return sourced ? unset.filter(({ name }) => !sourced.some(({ sets }) => sets.has(name))) : []
  }
  // A name like this is private to the scripts of one folder, whoever sources whom.
  unset = unset.filter(({ name }) => name.startsWith('_'))
  const folder = join(path, '..')
  const siblings = revision
    .list(folder)
    .flatMap((name) => (name.endsWith('.sh') && name !== basename(path) ? join(folder, name) : []))
  const near =
    unset.length > 0
      ? await setIn([...siblings, ...sourcesOf(script, path, revision).flatMap((file) => file ?? [])])
      : []
  return unset.filter(({ name }) => !isIn(near, name))
}

export const unsetVariable = warning({
  name: 'unset-variable',
  about:
    "A single-node script reads a variable that neither it, what it sources, the workflows nor its hardware's launchers set. In other scripts, only a name that starts with `_` counts.",
  except:
    'a variable with a default, `-n` or `-z` anywhere in the script, those of bash, Slurm and Hugging Face, and a script with a `source` that cannot be followed',
  async *check(scope) {
    const ofScript = async (use: ScriptUse): Promise<Report[]> =>
      (await unsetVariables(use, scope.catalogue)).map(({ name, line }) =>
        report(
          use.at(line),
          say`Nothing sets ${name}, so the job will stop here or go on with an empty value.`,
          `${suggestSlip(name, [...use.script.sets])}${say`Set it, give it a default as in ${`\${${name}:-…}`}, or remove it.`}`,
        ),
      )
    yield* (await Promise.all((await soundScripts(scope)).map(ofScript))).flat()
  },
})

// Finds the lines of a file that change an inference engine's installed code. Such lines are often Python in a
// here-document, or a quoted command for a container, so this reads the text and needs no parse.

import { groupBy } from '../values.js'

export interface PatchLine {
  line: number
  /** With its continuation lines joined and its spacing made uniform, so that it can be compared. */
  text: string
}

/** Where a command may start: a line, a pipe, a bracket, a quoted command line, or a word such as `if` or `sudo`. */
const COMMAND_START = String.raw`(?:^|[|&;({!] ?|-l?c ["']|\b(?:if|elif|then|else|do|sudo|xargs|exec|timeout \S+) )`
const startsCommand = (pattern: string): RegExp => new RegExp(COMMAND_START + pattern)

/** `git apply`, `git am`, `git -C folder apply`, or `patch` with an option, an input or a file. */
const PATCH_COMMAND = startsCommand(
  String.raw`(?:git (?:-[Cc] \S+ )*(?:apply|am)(?: |$)|(?:/usr/bin/)?patch (?:[-<"'$/]|\S+ <|\S+ \S+\.(?:diff|patch)\b))`,
)
/** The same from Python, as in `run(["git", "apply", …])`. */
const PATCH_CALL = /\[(?:["']git["'],[^\]]{0,100}["']apply["']|["']patch["'], ?["']-)/
const CHANGES_FOLDER = startsCommand('(?:cd|pushd|popd)(?: |$)')
/** A `cd` lasts only to the end of its subshell, as in `(cd folder && make)`. We take it to end with its function too. */
const LEAVES_FOLDER = /\(cd |^[)}]/
/** A Python file in the current folder or below it. */
const RELATIVE_PATH = /^["']?(?:\.\/)?\w[\w./-]*\.py\b/
/** Without one of these options, a patch applies to the current folder. */
const NAMES_FOLDER = / (?:-[Cd]|--directory)/
/** These only try a patch. */
const DRY_RUN = /[ ("']--(?:check|dry-run|stat)\b/
/** A bash array, which may go on over several lines. Captures its name. */
const ARRAY = /\b(\w{1,100})=\([^()]{0,1000}\)/g
/** The programs that start jobs and measure them. They are checked out beside the image, and are no part of it. */
const BENCHMARK_TOOL = /srt[-_]?(?:slurm|ctl|repo)|aiperf|lm[-_]eval/i

/** A path among Python's installed packages, or the usual ways to ask for one. */
const INSTALLED_PATH =
  /(?<!system[-_])(?:site|dist)[-_]packages|getsitepackages|\b(?:vllm|sglang|tensorrt_llm|aiter|flashinfer)[\w.]{0,100}\.__file__/i
/** `FILE=…` in bash, or `file = …` in Python. Captures the name and the value. */
const ASSIGNMENT = /^(?:export |local |readonly )?(\w+) ?= ?(.*)/
/** Each of these captures the text that names the file which is written. */
const FILE_WRITES = [
  startsCommand(
    String.raw`(?:sed|perl) (?:-\S+ (?:[^-\s]\S* )?){0,5}(?:-\w*i|--in-place)\S* (?:.* )?(\S*[/$.]\S*)(?: [|&;>2].*)?$`,
  ),
  /^find (\S+) .*(?:-exec|xargs) (?:sed|perl) -\w*i/,
  startsCommand('(?:cp|mv|ln|install|rsync) [^|&;>]* ([^|&;> ]{2,})(?: ?[|&;>]| 2>|$)'),
  startsCommand('(?:rm|tee) ([^|&;>]*)'),
  startsCommand(String.raw`(?:curl|wget) [^|&;]*-\w*[oO] (\S+)`),
  / >>? ?(["']?[/$]\S*)/,
  /\bopen\(([^,]{1,300}), ?(?:mode=)?["'][wa]/,
  /(?:^| )(\S+)\.write_(?:text|bytes)\(/,
]

/** A comment, or a message that is not written to a file or piped. */
const DOES_NOTHING = /^(?:#|(?:echo|printf) (?:[^|>&;"']|"[^"]*"|'[^']*'|>&2)*$)/
/** With a quote after it, a `#` may be inside a string. */
const TRAILING_COMMENT = / # [^"']*$/
/** Longer lines are cut, so that the patterns stay quick. */
const MAX_LINE_CHARS = 1000

function* listLogicalLines(text: string): Iterable<PatchLine> {
  let line = 1
  for (const written of text.split(/(?<!\\)\n/)) {
    const joined = written.slice(0, MAX_LINE_CHARS).replaceAll('\\\n', ' ').replace(/\s+/g, ' ').trim()
    if (!DOES_NOTHING.test(joined)) yield { line, text: joined.replace(TRAILING_COMMENT, '') }
    line += written.split('\n').length
  }
}

/** The arrays that make a dry run wherever they are assigned. A script that tries a patch often keeps its options so. */
function listDryRunArrays(fileText: string): Set<string> {
  const assignmentsByName = groupBy([...fileText.matchAll(ARRAY)], ([, name = '']) => name)
  const dryRuns = [...assignmentsByName].filter(([, assignments]) => assignments.every(([text]) => DRY_RUN.test(text)))
  return new Set(dryRuns.map(([name]) => name))
}

/** The lines that apply a patch, or that write to a file of an installed package. */
export function findEnginePatches(fileText: string): PatchLine[] {
  // For speed: most files have none of these.
  if (!/patch|apply|packages|__file__/i.test(fileText)) return []

  // The variables that hold a path among the installed packages, and those that hold a path of a benchmark tool.
  const installedVariables = new Set<string>()
  const toolVariables = new Set<string>()
  const mentions = (text: string, variables: Set<string>): boolean =>
    (text.match(/\w+/g) ?? []).some((word) => variables.has(word))
  const isInstalled = (text: string): boolean => INSTALLED_PATH.test(text) || mentions(text, installedVariables)
  const isTool = (text: string): boolean => BENCHMARK_TOOL.test(text) || mentions(text, toolVariables)

  const dryRunArrays = listDryRunArrays(fileText)
  const isDryRun = (text: string): boolean => DRY_RUN.test(text) || mentions(text, dryRunArrays)

  const patches: PatchLine[] = []
  let isInToolFolder = false
  let isInInstalledFolder = false
  const isInstalledFile = (path: string): boolean =>
    isInstalled(path) || (isInInstalledFolder && RELATIVE_PATH.test(path))
  for (const { line, text } of listLogicalLines(fileText)) {
    const [, variable, value = ''] = ASSIGNMENT.exec(text) ?? []
    if (variable && isInstalled(value)) installedVariables.add(variable)
    if (variable && isTool(value)) toolVariables.add(variable)
    if (CHANGES_FOLDER.test(text)) {
      isInToolFolder = isTool(text)
      isInInstalledFolder = isInstalled(text)
    }

    const runsPatch = (PATCH_COMMAND.test(text) || PATCH_CALL.test(text)) && !isDryRun(text)
    const appliesPatch = runsPatch && (!isInToolFolder || NAMES_FOLDER.test(text))
    const mayEditPackage = isInInstalledFolder || isInstalled(text)
    const editsPackage = mayEditPackage && FILE_WRITES.some((pattern) => isInstalledFile(pattern.exec(text)?.[1] ?? ''))
    if (LEAVES_FOLDER.test(text)) isInInstalledFolder = false
    if ((appliesPatch || editsPackage) && !isTool(text)) patches.push({ line, text })
  }
  return patches
}

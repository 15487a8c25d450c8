// Fails on an import cycle, and on an import against the folder order. Imports of types count too.
//   node scripts/check-imports.mjs [FOLDER]     the default is src
import { readdirSync, readFileSync } from 'node:fs'
import { posix } from 'node:path'
import ts from 'typescript'

/** The folders and top-level files of src/, from the bottom up. Each may import only those before it. */
const FOLDER_ORDER = [
  'generated',
  'limits',
  'version',
  'values',
  'findings',
  'yaml',
  'revisions',
  'project',
  'keys',
  'changelog',
  'launch',
  'jobs',
  'event',
  'plan',
  'matrix',
  'reuse',
  'review',
  'rules',
  'sweep',
  'results',
  'render',
  'options',
  'github',
  'action',
  'cli',
]

const root = process.argv[2] ?? 'src'

const folderOf = (file) => file.split('/')[0].replace(/\.ts$/, '')
const rankOf = (file) => FOLDER_ORDER.indexOf(folderOf(file))

/** The project's own files that `file` imports. Paths are relative to the root. */
function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(`${root}/${file}`, 'utf8'))
  const targets = importedFiles
    .filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(file), fileName).replace(/\.js$/, '.ts'))
  return new Set(targets)
}

function* orderViolations(graph) {
  for (const [file, targets] of graph) {
    if (rankOf(file) < 0) {
      yield `${root}/${file}: add "${folderOf(file)}" to FOLDER_ORDER in scripts/check-imports.mjs.`
      continue
    }
    for (const target of targets) {
      if (rankOf(target) > rankOf(file)) {
        yield `${root}/${file} imports ${target}, but ${folderOf(file)} comes before ${folderOf(target)} in the folder order.`
      }
    }
  }
}

/** A depth-first search. An import of a file that is still being visited closes a cycle. */
function* cycles(graph) {
  const finished = new Set()
  function* visit(file, trail) {
    if (trail.includes(file)) {
      yield `Import cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' -> ')}`
    } else if (!finished.has(file)) {
      for (const target of graph.get(file) ?? []) yield* visit(target, [...trail, file])
      finished.add(file)
    }
  }
  for (const file of graph.keys()) yield* visit(file, [])
}

const files = readdirSync(root, { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts'))
  .sort()
const graph = new Map(files.map((file) => [file, importsOf(file)]))

for (const problem of [...orderViolations(graph), ...cycles(graph)]) {
  console.error(problem)
  process.exitCode = 1
}

// Repositories made of a clone's real files, each with a pull request.
import { basename, dirname } from 'node:path'
import { Repository } from '../test/support/repository.mjs'
import { addEntry } from '../test/support/sample.mjs'

const CONFIG_FILE = /^(?:inferencex-e2e\/)?(?:configs\/[^/]+\.yaml|perf-changelog\.yaml)$/
const TOP_LEVEL_KEY = /^(\w[^\s:]*):/gm

/** Each copy gets keys and models of its own, so that no two jobs are the same. */
const copyOfMaster = (text, copy) =>
  copy === 0
    ? text
    : text.replace(TOP_LEVEL_KEY, `$1-copy${copy}:`).replace(/^( +model: +[\w./-]+)$/gm, `$1-copy${copy}`)

/** The config files alone, as they are or multiplied. The pull request adds one entry. */
export function benchRepository(path, times) {
  const source = new Repository(path)
  const paths = source
    .git('ls-files', '-z')
    .split('\0')
    .filter((file) => CONFIG_FILE.test(file))
  const files = Object.fromEntries(paths.map((file) => [file, source.read(file)]))
  const changelog = paths.find((file) => basename(file) === 'perf-changelog.yaml')
  const masters = paths.filter((file) => file.endsWith('-master.yaml') && basename(dirname(file)) === 'configs')
  if (!changelog || masters.length === 0) throw new Error(`${path} has no master files or no changelog`)

  const copies = Array.from({ length: times }, (_, copy) => copy)
  for (const file of masters) files[file] = copies.map((copy) => copyOfMaster(files[file], copy)).join('\n')
  files[changelog] = copies.map(() => files[changelog]).join('\n')
  const [[, key]] = files[masters.at(-1)].matchAll(TOP_LEVEL_KEY)
  const repository = Repository.create(files)
  const commits = repository.propose({ [changelog]: addEntry(key) })
  // A clone has its objects packed.
  repository.git('gc', '-q')
  return { repository, commits }
}

/** A whole clone, with its history, scripts and recipe files. The pull request makes `edits`. */
export function wholeClone(path, edits) {
  const repository = new Repository()
  repository.git('clone', '-q', '--shared', path, '.')
  repository.git('checkout', '-q', '-B', 'main', new Repository(path).sha('HEAD'))
  repository.git('remote', 'remove', 'origin')
  return { repository, commits: repository.propose(edits) }
}

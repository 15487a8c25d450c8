// Scratch repositories made from a clone of InferenceX. Each has a pull request, whose head is checked out.
import { Repository } from '../test/support/repository.mjs'
import { addEntry, CHANGELOG } from '../test/support/sample.mjs'

const CONFIG_FILE = /^configs\/[^/]+\.yaml$/
const TOP_LEVEL_KEY = /^(\w[^\s:]*):/gm
const MODEL_LINE = /^( +model: +[\w./-]+)$/gm

const isMasterFile = (path) => path.endsWith('-master.yaml')

/** Each copy gets keys and models of its own, so that no two jobs are the same. */
function repeatMasterFile(text, times) {
  const copies = [text]
  for (let copy = 1; copy < times; copy++) {
    copies.push(text.replace(TOP_LEVEL_KEY, `$1-copy${copy}:`).replace(MODEL_LINE, `$1-copy${copy}`))
  }
  return copies.join('\n')
}

/** Only the config files and the changelog, repeated `times` times. The pull request adds an entry for one key. */
export function createConfigRepository(clonePath, times) {
  const clone = new Repository(clonePath)
  const allPaths = clone.git('ls-files', '-z').split('\0')
  const configPaths = allPaths.filter((path) => CONFIG_FILE.test(path))
  const masterPaths = configPaths.filter(isMasterFile)
  if (masterPaths.length === 0 || !allPaths.includes(CHANGELOG)) {
    throw new Error(`${clonePath} needs configs/*-master.yaml and ${CHANGELOG} at its root.`)
  }

  const files = { [CHANGELOG]: Array(times).fill(clone.read(CHANGELOG)).join('\n') }
  for (const path of configPaths) {
    files[path] = isMasterFile(path) ? repeatMasterFile(clone.read(path), times) : clone.read(path)
  }
  const [firstKeyLine] = files[masterPaths.at(-1)].matchAll(TOP_LEVEL_KEY)
  const repository = Repository.create(files)
  const commits = repository.propose({ [CHANGELOG]: addEntry(firstKeyLine[1]) })
  // Pack the objects, as they are in a real clone.
  repository.git('gc', '-q')
  return { repository, commits }
}

/** The whole clone, with its history, scripts and recipe files. The pull request makes `edits`. */
export function createWholeClone(clonePath, edits) {
  const repository = new Repository()
  repository.git('clone', '-q', '--shared', clonePath, '.')
  repository.git('checkout', '-q', '-B', 'main', new Repository(clonePath).sha('HEAD'))
  repository.git('remote', 'remove', 'origin')
  return { repository, commits: repository.propose(edits) }
}

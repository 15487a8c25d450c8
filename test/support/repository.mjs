// Real git repositories in a scratch folder. Like all of support/ that the demo uses, it needs only Node and git.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'

// Under vitest, global-setup.mjs names a folder and removes it, since workers are ended without notice.
const scratchRoot = mkdtempSync(join(process.env.SWEEP_MATRIX_SCRATCH ?? tmpdir(), 'sweep-matrix-'))
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }))

export const scratch = () => mkdtempSync(join(scratchRoot, 'd'))

/** An environment in which git reads no system or user configuration. */
export const CLEAN_ENV = { PATH: process.env.PATH, HOME: scratchRoot, GIT_CONFIG_NOSYSTEM: '1' }

// Maintenance would start one more process for each commit.
const CONFIG = ['user.name=sweep-matrix tests', 'user.email=tests@example.com', 'maintenance.auto=false'].flatMap(
  (setting) => ['-c', setting],
)

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`

const committing = (message = 'Change') => [
  ['add', '-A'],
  ['commit', '-q', '--allow-empty', '-m', message],
]

const testMerging = (base, head) => [
  ['checkout', '-q', '--detach', base],
  ['merge', '-q', '--no-ff', '-m', 'Test merge', head],
  ['update-ref', 'refs/pull/7/merge', 'HEAD'],
  ['checkout', '-q', head],
  ['rev-parse', base, head, 'refs/pull/7/merge'],
]

function commitsIn(output) {
  const [base, head, merge] = output.split('\n').slice(-3)
  return { base, head, merge }
}

export class Repository {
  constructor(dir = scratch()) {
    this.dir = dir
  }

  /** A new repository with `files` committed on main. */
  static create(files) {
    const repository = new Repository().write(files)
    repository.gitAll(['init', '-q', '-b', 'main', '--template='], ...committing('Start'))
    return repository
  }

  bytes(...args) {
    return execFileSync('git', [...CONFIG, ...args], {
      cwd: this.dir,
      env: CLEAN_ENV,
      maxBuffer: Infinity,
      stdio: 'pipe',
    })
  }

  /** The bytes of many files, through one process. */
  blobs(ids) {
    let rest = execFileSync('git', ['cat-file', '--batch'], {
      cwd: this.dir,
      input: `${ids.join('\n')}\n`,
      maxBuffer: Infinity,
    })
    return ids.map(() => {
      const start = rest.indexOf('\n') + 1
      const end = start + Number(rest.toString('latin1', 0, start).split(' ')[2])
      const bytes = rest.subarray(start, end)
      rest = rest.subarray(end + 1)
      return bytes
    })
  }

  git(...args) {
    return this.bytes(...args)
      .toString()
      .trim()
  }

  /** Several commands through git's own shell, since each fork of a large test worker is slow. */
  gitAll(...commands) {
    return this.git(
      '-c',
      `alias.all=!${commands.map((args) => `git ${args.map(quoted).join(' ')}`).join(' && ')}`,
      'all',
    )
  }

  read(path) {
    return readFileSync(join(this.dir, path), 'utf8')
  }

  /** Path to its content, to a function of its old text, or to null to delete it. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      const full = join(this.dir, path)
      mkdirSync(dirname(full), { recursive: true })
      if (content === null) rmSync(full, { recursive: true })
      else writeFileSync(full, typeof content === 'function' ? content(this.read(path)) : content)
    }
    return this
  }

  commit(files, message) {
    return this.write(files).gitAll(...committing(message), ['rev-parse', 'HEAD'])
  }

  sha(ref) {
    return this.git('rev-parse', ref)
  }

  /** Makes GitHub's test merge as refs/pull/7/merge, and leaves `head` checked out. */
  pullRequest(base = 'main', head = 'topic') {
    return commitsIn(this.gitAll(...testMerging(base, head)))
  }

  /** Commits `files` on a new branch, topic, and opens a pull request for it. */
  propose(files, message) {
    const base = this.read('.git/HEAD').trim().replace('ref: refs/heads/', '')
    this.write(files)
    return commitsIn(
      this.gitAll(['checkout', '-q', '-b', 'topic'], ...committing(message), ...testMerging(base, 'topic')),
    )
  }

  /** A workspace as actions/checkout leaves it: 'none', 'shallow', 'partial' (no blobs) or 'full'. */
  checkout(kind, sha) {
    const clone = new Repository()
    if (kind === 'none') return clone.dir
    this.git('config', 'uploadpack.allowFilter', 'true')
    clone.git('init', '-q', '--template=')
    clone.git('remote', 'add', 'origin', pathToFileURL(this.dir).href)
    const all = '+refs/heads/*:refs/remotes/origin/*'
    clone.git(
      'fetch',
      '-q',
      'origin',
      sha,
      ...{ shallow: ['--depth=1'], partial: ['--filter=blob:none', all], full: [all] }[kind],
    )
    if (kind !== 'partial') clone.git('checkout', '-q', '--detach', sha)
    return clone.dir
  }
}

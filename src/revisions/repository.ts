// Finds commits and opens their files, from the local clone where it has them and otherwise from GitHub's API. So the
// same code works with a full clone, a shallow one, or no checkout at all. Each object is read only once.

import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { memoize } from '../values.js'
import type { Comparison, Snapshot } from './revision.js'
import { compareSnapshots, createSnapshot } from './snapshot.js'
import { type Commit, isHead, isSha, type Store, type TreeFile } from './store.js'

/** A ref that ends in a step to an ancestor: `main~2` is `main`, `~` and `2`. The number is optional. */
const ANCESTOR_REF = /^(.+)([~^])(\d*)$/s

export class Repository {
  private readonly blobsById = new Map<string, Promise<Uint8Array>>()
  private readonly snapshotsByTree = new Map<string, Promise<Snapshot>>()

  /** `missingObjectFix` tells the user what to do when neither store has a commit or file. */
  constructor(
    readonly stores: { local?: Store; remote?: Store },
    private readonly missingObjectFix: string,
  ) {}

  /** The commit that a ref names, or undefined if there is none. */
  readonly findCommit = memoize((ref: string): Promise<Commit | undefined> => {
    const [, startRef, operator, digits] = ANCESTOR_REF.exec(ref) ?? []
    if (!startRef) return this.findInStores(ref)
    const count = digits ? Number(digits) : 1
    // `~3` follows the first parent three times, and `^2` the second parent once. `^0` is the commit itself.
    if (operator === '~' || count === 0) return this.findAncestor(startRef, { generations: count, parentIndex: 0 })
    return this.findAncestor(startRef, { generations: 1, parentIndex: count - 1 })
  })

  /** The commit that a ref names. Refuses a ref that names none. */
  async requireCommit(ref: string): Promise<Commit> {
    const commit = await this.findCommit(ref)
    if (commit) return commit
    const mayBeMistyped = !isSha(ref) && !this.stores.local?.describeFailure?.()
    const fix = mayBeMistyped ? `Check its spelling. ${this.describeAccessFix()}` : this.describeAccessFix()
    refuse('unknown-ref', {}, say`No commit was found for ${ref}.`, fix)
  }

  /** The nearest common ancestor of two commits. Refuses commits that have none. */
  async requireMergeBase(base: Commit, head: Commit): Promise<Commit> {
    if (base.sha === head.sha || head.parents.includes(base.sha)) return base
    const sha = await this.askStores((store) => store.findMergeBase(base, head))
    if (sha) return this.requireCommit(sha)
    const message = say`No merge base was found for ${base.sha} and ${head.sha}.`
    refuse('unknown-ref', {}, message, `Name commits that share history. ${this.describeAccessFix()}`)
  }

  /** The contents of a file. */
  readBlob(file: TreeFile): Promise<Uint8Array> {
    const bytes = this.blobsById.get(file.id) ?? this.loadBlob(file)
    this.blobsById.set(file.id, bytes)
    return bytes
  }

  /** The files of a commit. */
  openRevision(commit: Commit): Promise<Snapshot> {
    const opened = this.snapshotsByTree.get(commit.tree) ?? this.loadSnapshot(commit)
    this.snapshotsByTree.set(commit.tree, opened)
    return opened
  }

  /** The files of two commits, and the paths that differ between them. */
  async compareCommits(base: Commit, head: Commit): Promise<Comparison> {
    const [baseRevision, headRevision] = await Promise.all([this.openRevision(base), this.openRevision(head)])
    return compareSnapshots(baseRevision, headRevision)
  }

  private findInStores(ref: string): Promise<Commit | undefined> {
    const { local, remote } = this.stores
    // Ask GitHub first for a branch or tag: a self-hosted runner may hold an old clone, and they may have moved since.
    const stores = isSha(ref) || isHead(ref) ? [local, remote] : [remote, local]
    return this.askStores((store) => store.findCommit(ref), stores)
  }

  /** We follow the parents ourselves, so that a walk can start in a shallow clone and go on through the API. */
  private async findAncestor(
    startRef: string,
    { generations, parentIndex }: { generations: number; parentIndex: number },
  ): Promise<Commit | undefined> {
    let commit = await this.findCommit(startRef)
    for (let generation = 0; commit && generation < generations; generation++) {
      const parentSha = commit.parents[parentIndex]
      commit = parentSha ? await this.findCommit(parentSha) : undefined
    }
    return commit
  }

  private async loadBlob(file: TreeFile): Promise<Uint8Array> {
    const bytes = await this.askStores((store) => store.readBlob(file))
    if (bytes) return bytes
    refuse('unreadable', { file: file.path, line: 1 }, 'The file could not be read.', this.describeAccessFix())
  }

  private async loadSnapshot(commit: Commit): Promise<Snapshot> {
    const files = await this.askStores((store) => store.listFiles(commit))
    if (!files) refuse('unreadable', {}, say`The files of ${commit.sha} could not be listed.`, this.describeAccessFix())
    const filesByPath = new Map(files.map((file) => [file.path, file]))
    return createSnapshot(filesByPath, (file) => this.readBlob(file))
  }

  /** Asks each store in turn, and returns the first answer. */
  private async askStores<T>(
    ask: (store: Store) => Promise<T | undefined>,
    stores = [this.stores.local, this.stores.remote],
  ): Promise<T | undefined> {
    for (const store of stores) {
      if (!store) continue
      const answer = await ask(store)
      if (answer !== undefined) return answer
    }
    return undefined
  }

  /** Git's reason for failing, if it gave one, and then the general advice. */
  private describeAccessFix(): string {
    return `${this.stores.local?.describeFailure?.() ?? ''} ${this.missingObjectFix}`.trim()
  }
}

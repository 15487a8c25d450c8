import { refuse } from '../findings/finding.js'
import { say } from '../findings/text.js'
import { memoize } from '../values.js'
import type { Snapshot } from './revision.js'
import { snapshot } from './snapshot.js'
import { type Commit, isHead, isSha, type Store, type TreeFile } from './store.js'

/** Reads commits from the first store that has them, each object once. */
export class Repository {
  private readonly blobs = new Map<string, Promise<Uint8Array>>()

  /** `usualWayOut` is for when no store has something. */
  constructor(
    readonly stores: { local?: Store; remote?: Store },
    private readonly usualWayOut: string,
  ) {}

  private get access(): string {
    return `${this.stores.local?.trouble?.() ?? ''} ${this.usualWayOut}`.trim()
  }

  private async first<T>(
    ask: (store: Store) => Promise<T | undefined>,
    stores = [this.stores.local, this.stores.remote],
  ): Promise<T | undefined> {
    for (const store of stores) {
      const answer = store && (await ask(store))
      if (answer !== undefined) return answer
    }
    return undefined
  }

  /** Steps such as `~2` and `^` are taken here, so that a shallow clone and the API can share a walk. */
  readonly find = memoize(async (ref: string): Promise<Commit | undefined> => {
    const [, start, step, digits] = /^(.+)([~^])(\d*)$/s.exec(ref) ?? []
    if (!start) {
      // A self-hosted runner may hold an old clone, whose branches and tags have since moved.
      const { local, remote } = this.stores
      return this.first((store) => store.commit(ref), isSha(ref) || isHead(ref) ? [local, remote] : [remote, local])
    }
    const number = digits ? Number(digits) : 1
    const [steps, parent] = step === '~' ? [number, 0] : [Math.min(number, 1), number - 1]
    let commit = await this.find(start)
    for (let taken = 0; commit && taken < steps; taken++) {
      const sha = commit.parents[parent]
      commit = sha ? await this.find(sha) : undefined
    }
    return commit
  })

  async commit(ref: string): Promise<Commit> {
    const commit = await this.find(ref)
    const spelling = isSha(ref) || this.stores.local?.trouble?.() ? '' : 'Check its spelling. '
    return commit ?? refuse('unknown-ref', {}, say`No commit was found for ${ref}.`, spelling + this.access)
  }

  async mergeBase(base: Commit, head: Commit): Promise<Commit> {
    if (base.sha === head.sha || head.parents.includes(base.sha)) return base
    const sha = await this.first((store) => store.mergeBase(base, head))
    if (sha) return this.commit(sha)
    const message = say`No merge base was found for ${base.sha} and ${head.sha}.`
    refuse('unknown-ref', {}, message, `Name commits that share history. ${this.access}`)
  }

  readonly blob = (file: TreeFile): Promise<Uint8Array> => {
    const lost = (): never =>
      refuse('unreadable', { file: file.path, line: 1 }, 'The file could not be read.', this.access)
    const bytes = this.blobs.get(file.id) ?? this.first((store) => store.blob(file)).then((found) => found ?? lost())
    this.blobs.set(file.id, bytes)
    return bytes
  }

  private readonly snapshots = new Map<string, Promise<Snapshot>>()

  revision(commit: Commit): Promise<Snapshot> {
    const open = async (): Promise<Snapshot> => {
      const files = await this.first((store) => store.files(commit))
      if (!files) refuse('unreadable', {}, say`The files of ${commit.sha} could not be listed.`, this.access)
      return snapshot(new Map(files.map((file) => [file.path, file])), this.blob)
    }
    const opened = this.snapshots.get(commit.tree) ?? open()
    this.snapshots.set(commit.tree, opened)
    return opened
  }
}

import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import type { Locations } from '../project/locations.js'
import { type Runners, readRunners } from '../project/runners.js'
import type { Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { distinct, memoize } from '../values.js'
import { type ReadConfig, readConfig } from './config.js'
import { recipeOf } from './expand.js'
import { type Masters, readMasters, withUnreadKeys } from './masters.js'
import type { Recipe } from './recipe.js'
import type { ScenarioType } from './rows.js'
import type { FieldPolicy } from './unknown-fields.js'

/** A key that is absent or at fault has no config and no recipes. */
export interface Expansion extends ReadConfig {
  recipes: Recipe[]
}

/** The keys of one revision. Each is parsed, checked and expanded when it is first asked for. */
export class Catalogue {
  constructor(
    readonly revision: Revision,
    readonly locations: Locations,
    readonly settings: Settings,
    readonly masters: Masters,
    readonly runners: Runners,
    /** Which undeclared fields are carried. */
    private readonly tolerates: FieldPolicy['tolerates'] = () => true,
  ) {}

  static async open(
    revision: Revision,
    locations: Locations,
    settings: Settings,
    other?: Promise<Catalogue>,
  ): Promise<Catalogue> {
    const otherMasters = other?.then(({ masters }) => masters).catch(() => undefined)
    const [masters, runners] = await Promise.all([
      readMasters(revision, locations.masters, otherMasters),
      readRunners(revision, locations.runners),
    ])
    const all = await withUnreadKeys(masters, revision, locations.unreadMasters ?? [], await otherMasters)
    return new Catalogue(revision, locations, settings, all, runners)
  }

  /** The same keys, where any other undeclared field is an error. */
  tolerating(tolerates: FieldPolicy['tolerates']): Catalogue {
    return new Catalogue(this.revision, this.locations, this.settings, this.masters, this.runners, tolerates)
  }

  /** Whether some key has a field of this name that the schema lacks. */
  readonly holdsField = memoize((name: string): boolean =>
    this.keysWithText((text) => text.includes(name))
      .map(this.expand)
      .some(({ declared, undeclared }) => declared.includes(name) || undeclared.some((field) => field.name === name)),
  )

  get keys(): string[] {
    return [...this.masters.keys.keys()]
  }

  /** The faults of master files whose keys could not even be listed. */
  get fileFaults(): Finding[] {
    return this.masters.files.flatMap((file) => file.faults)
  }

  /** Keys whose text passes a cheap test, and those whose text cannot tell: it has escapes, or was not cut. */
  keysWithText(passes: (text: string) => boolean): string[] {
    const mayPass = ({ text }: { text?: string }): boolean => text === undefined || text.includes('\\') || passes(text)
    return this.keys.filter((key) => this.masters.keys.get(key)?.some(mayPass))
  }

  typesOf(key: string): ScenarioType[] {
    return distinct(this.expand(key).recipes.map(({ row }) => row.type))
  }

  readonly expand = memoize((key: string): Expansion => {
    const parts = this.masters.keys.get(key)
    if (!parts) return { recipes: [], findings: [], undeclared: [], declared: [] }
    const { config, ...read } = readConfig(parts, { extra: this.settings.extraFields, tolerates: this.tolerates })
    if (!config) return { ...read, recipes: [] }
    const recipes = config.rows.flatMap((row) => {
      try {
        return recipeOf(config, row, this.runners)
      } catch (thrown) {
        read.findings.push(...faultsOrRethrow(thrown))
        return []
      }
    })
    return read.findings.length > 0 ? { ...read, recipes: [] } : { ...read, config, recipes }
  })
}

// The catalogue holds all the keys of one revision. A key is a top-level name in a master file, such as
// `nvidia-master.yaml`, and describes how one model is benchmarked on one kind of hardware.

import { type Finding, findingsOrRethrow } from '../findings/finding.js'
import type { Locations } from '../project/locations.js'
import { type Runners, readRunners } from '../project/runners.js'
import type { Settings } from '../project/settings.js'
import type { Revision } from '../revisions/revision.js'
import { distinct, memoize } from '../values.js'
import { type ConfigResult, readConfig } from './config.js'
import { expandRow } from './expand.js'
import { addKeysOfUnreadFiles, type Masters, readMasters } from './masters.js'
import type { Recipe } from './recipe.js'
import type { ScenarioType } from './rows.js'
import type { FieldPolicy } from './unknown-fields.js'

/** A key's config and its recipes, one per row. A key that is absent or has errors has neither. */
export interface Expansion extends ConfigResult {
  recipes: Recipe[]
}

/** A change touches few of the many keys, so each is parsed, checked and expanded only when it is first asked for. */
export class Catalogue {
  constructor(
    readonly revision: Revision,
    readonly locations: Locations,
    readonly settings: Settings,
    readonly masters: Masters,
    readonly runners: Runners,
    private readonly allowsUndeclared: FieldPolicy['allowsUndeclared'] = () => true,
  ) {}

  /** `otherSide` is the catalogue on the other side of a change. Files that are equal on both sides are parsed once. */
  static async open(
    revision: Revision,
    locations: Locations,
    settings: Settings,
    otherSide?: Promise<Catalogue>,
  ): Promise<Catalogue> {
    // Whoever opens the other side reports its failure.
    const otherMasters = otherSide?.then(({ masters }) => masters).catch(() => undefined)
    const [masters, runners] = await Promise.all([
      readMasters(revision, locations.masters, otherMasters),
      readRunners(revision, locations.runners),
    ])
    const allMasters = await addKeysOfUnreadFiles(masters, revision, locations.unreadMasters ?? [], await otherMasters)
    return new Catalogue(revision, locations, settings, allMasters, runners)
  }

  /** A catalogue of the same keys, in which an undeclared field is an error unless `allowsUndeclared` accepts it. */
  withUndeclaredFieldsAllowed(allowsUndeclared: FieldPolicy['allowsUndeclared']): Catalogue {
    return new Catalogue(this.revision, this.locations, this.settings, this.masters, this.runners, allowsUndeclared)
  }

  /** Whether some key has a field of this name that the schema lacks. */
  readonly hasExtraField = memoize((name: string): boolean =>
    this.filterKeysByText((text) => text.includes(name))
      .map(this.expand)
      .some(({ declared, undeclared }) => declared.includes(name) || undeclared.some((field) => field.name === name)),
  )

  /** In the order of the master files. */
  get keys(): string[] {
    return [...this.masters.keys.keys()]
  }

  /** The errors of master files whose keys could not even be listed. */
  get fileErrors(): Finding[] {
    return this.masters.files.flatMap((file) => file.errors)
  }

  /**
   * A quick filter that saves parsing every key: returns the keys whose YAML text passes `test`.
   * It also returns those whose text proves nothing, because it has escapes or could not be cut out of its file.
   */
  filterKeysByText(test: (text: string) => boolean): string[] {
    const mayPass = ({ text }: { text?: string }): boolean => text === undefined || text.includes('\\') || test(text)
    return this.keys.filter((key) => this.masters.keys.get(key)?.some(mayPass))
  }

  /** The scenario types for which a key has rows. */
  listScenarioTypes(key: string): ScenarioType[] {
    return distinct(this.expand(key).recipes.map(({ row }) => row.type))
  }

  /** Parses and checks a key, and turns its rows into recipes. */
  readonly expand = memoize((key: string): Expansion => {
    const parts = this.masters.keys.get(key)
    if (!parts) return { recipes: [], findings: [], undeclared: [], declared: [] }
    const { extraFields, extraValues } = this.settings
    const policy = { extraFields, extraValues, allowsUndeclared: this.allowsUndeclared }
    const { config, findings, undeclared, declared } = readConfig(parts, policy)
    if (!config) return { recipes: [], findings, undeclared, declared }

    const recipes: Recipe[] = []
    for (const row of config.rows) {
      try {
        recipes.push(expandRow(config, row, this.runners))
      } catch (thrown) {
        findings.push(...findingsOrRethrow(thrown))
      }
    }
    if (findings.length > 0) return { recipes: [], findings, undeclared, declared }
    return { config, recipes, findings, undeclared, declared }
  })
}

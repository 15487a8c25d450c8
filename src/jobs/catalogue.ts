import { readConfig } from '../files/config.js'
import type { Locations } from '../files/locations.js'
import { type Masters, readMasters } from '../files/masters.js'
import type { Config } from '../files/model.js'
import { type Runners, readRunners } from '../files/runners.js'
import type { Settings } from '../files/settings.js'
import { type Finding, faultsOrRethrow } from '../findings/finding.js'
import type { Revision } from '../revisions/revision.js'
import { memoize } from '../values.js'
import { recipeOf } from './expand.js'
import type { Recipe } from './recipe.js'

/** A key that is absent or at fault has no config and no recipes. */
export interface Expansion {
  config?: Config
  recipes: Recipe[]
  findings: Finding[]
}

/** The keys of one revision. Each is parsed, checked and expanded when it is first asked for. */
export class Catalogue {
  constructor(
    readonly revision: Revision,
    readonly locations: Locations,
    readonly settings: Settings,
    readonly masters: Masters,
    readonly runners: Runners,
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
    return new Catalogue(revision, locations, settings, masters, runners)
  }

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

  readonly expand = memoize((key: string): Expansion => {
    const parts = this.masters.keys.get(key)
    const { config, findings = [] } = parts ? readConfig(parts, this.settings.extraFields) : {}
    const recipes = (config?.rows ?? []).flatMap((row) => {
      try {
        return recipeOf(config as Config, row, this.runners)
      } catch (thrown) {
        findings.push(...faultsOrRethrow(thrown))
        return []
      }
    })
    return findings.length > 0 ? { recipes: [], findings } : { config, recipes, findings }
  })
}

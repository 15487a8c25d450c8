import fc from 'fast-check'
import { damagedFile, tokenSoup } from '../properties/generators/damage.mjs'
import { checkCutting } from '../properties/laws/cutting.mjs'
import { tally } from '../properties/seeded.mjs'
import { fuzz } from './fuzz.mjs'

for (const [name, files] of Object.entries({ 'damaged files': damagedFile, 'token soup': tokenSoup })) {
  const seen = tally()
  const law = fc.property(files, (file) => seen.add(checkCutting(file)))
  fuzz(`cutting ${name}`, law, seen.counts)
}

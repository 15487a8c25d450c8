import { SCRIPT_LAWS } from '../properties/laws/scripts.mjs'
import { fuzz } from './fuzz.mjs'

for (const [name, law] of Object.entries(SCRIPT_LAWS)) fuzz(`in a script, ${name}`, law)

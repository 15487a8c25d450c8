// GitHub's artifact library. It is several times the size of all our other code, so it has a bundle of its own,
// `dist/artifact/`, which only `command: gather` loads.

export { DefaultArtifactClient } from '@actions/artifact'

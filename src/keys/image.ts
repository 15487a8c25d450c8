// The names of container images. Docker writes `nvcr.io/nvidia/server:1`, and enroot writes `nvcr.io#nvidia/server:1`.

/** The start of a name that has a registry, in either form. Captures the registry. */
const REGISTRY = /^([^/#]*[.:][^/#]*|localhost)[/#]/

/** Docker's form of the name, without the default registry `docker.io`. */
export const normalizeImage = (image: string): string => image.replace('#', '/').replace(/^docker\.io\//, '')

/** Compares by digest if both images have one, and otherwise by name and tag. */
export function isSameImage(firstImage: string, secondImage: string): boolean {
  const [firstName, firstDigest] = normalizeImage(firstImage).split('@')
  const [secondName, secondDigest] = normalizeImage(secondImage).split('@')
  return firstDigest && secondDigest ? firstDigest === secondDigest : firstName === secondName
}

/** Rewrites `image` in the form, Docker's or enroot's, that `example` has. */
export function writeImageLike(image: string, example: string): string {
  if (!REGISTRY.test(example)) return image
  return image.replace(REGISTRY, example.includes('#') ? '$1#' : '$1/')
}

/** A test holds this to package.json. */
export const VERSION = '1.1.0'

// GitHub ignores the letter case of a label. Every label name is normalized where it enters the program (the
// settings, the priority policy and the event), so that all other code can compare names with `includes`.

export const normalizeLabel = (name: string): string => name.toLowerCase()

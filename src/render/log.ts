/** A runner takes `##[` anywhere in a log line for a command. In JSON, the escape means the same text. */
export const defuseCommands = (text: string): string => text.replaceAll('##[', '##\\u005b')

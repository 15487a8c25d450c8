// Keeps untrusted text in a job's log from being run as a workflow command.

/**
 * The Actions runner treats `##[` anywhere in a log line as the start of a command, as in `##[error]`.
 * This writes the bracket as a Unicode escape, so that JSON output still parses to the same value.
 */
export const escapeWorkflowCommands = (text: string): string => text.replaceAll('##[', '##\\u005b')

/** The arguments or the config file are wrong, so running the same command again cannot help. */
export class UsageError extends Error {}

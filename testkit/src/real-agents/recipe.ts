/** Where, and how, an agent is set up. */
interface Place {
  /** Its scratch `HOME`. */
  home: string;
  /** The loopback model's address, with no path. */
  modelOrigin: string;
  /** The `PATH` of its commands. */
  path: string;
  /** Folders that its user trusts, for an agent that has such a list. */
  trusted: readonly string[];
  /** For an agent that asks no permission unless its own settings say so. */
  asks: boolean;
  /** For an agent that follows a script on one model only: that one is then not its default. */
  otherDefaultModel: boolean;
}

/** How one real agent runs with no network, no account, no retries and no background work. */
export interface Recipe {
  /** With `args`, the command in its package that speaks ACP. */
  command: string;
  args: string[];
  env(place: Place): Record<string, string>;
  /** By their path in `HOME`. Anything but a string is written as JSON. */
  files?(place: Place): Record<string, unknown>;
}

export const DUMMY_KEY = "loopback";

import type { Trial } from "./trial.ts";

/** Each profile includes those before it. */
export const PROFILES = ["core", "sessions", "durable"] as const;

export type Profile = (typeof PROFILES)[number];

export interface Case {
  /** Baselines name it, so it never changes. */
  id: string;
  profile: Profile;
  rule: string;
  run(trial: Trial): Promise<void>;
}

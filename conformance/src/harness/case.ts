import { randomUUID } from "node:crypto";
import type { DrivenDaemon } from "../driver/index.ts";
import { Missing, waitUntil } from "./check.ts";
import { type Client, createClient } from "./client.ts";
import type { Target } from "./target.ts";
import { beginTranscript, type Transcript } from "./transcript.ts";

/** Each profile includes those before it. */
export const PROFILES = ["core", "sessions", "durable"] as const;

export type Profile = (typeof PROFILES)[number];

export function isWithin(profile: Profile, widest: Profile): boolean {
  return PROFILES.indexOf(profile) <= PROFILES.indexOf(widest);
}

export interface Case {
  /** Baselines name it, so it never changes. */
  id: string;
  profile: Profile;
  rule: string;
  run(context: CaseContext): Promise<void>;
}

export interface CaseSettings {
  seed: number;
  kills: number;
  histories: number;
}

/** One run of one case. */
export interface CaseContext extends Client, CaseSettings {
  target: Target;
  profile: Profile;
  /** Figures that the report shows beside the result. */
  notes: string[];
  transcript: Transcript;
  /** Settings that repeat a failure sooner than the run's own. */
  replay: Partial<CaseSettings>;
  /** Skips the case when there is no driver. */
  daemon(): DrivenDaemon;
  /** Skips the case when prompts may cost money, and that was not allowed. */
  needPrompts(): void;
  /** A prompt that no other contains, and that is harmless to a real agent. */
  newText(): string;
  until<Found>(
    what: string,
    look: () => Found | undefined | false | Promise<Found | undefined | false>,
  ): Promise<Found>;
  /** Runs when the case has ended, however it ended; the last one first. */
  afterwards(step: () => unknown): void;
  cleanUp(): Promise<void>;
}

export function createContext(
  target: Target,
  profile: Profile,
  settings: CaseSettings,
): CaseContext {
  const steps: (() => unknown)[] = [];
  const transcript = beginTranscript(target);
  return {
    ...createClient(target, transcript),
    ...settings,
    target,
    profile,
    notes: [],
    transcript,
    replay: {},
    daemon(): DrivenDaemon {
      if (!target.daemon) throw new Missing("--driver");
      return target.daemon;
    },
    needPrompts(): void {
      if (!target.allowsPrompts) throw new Missing("--allow-prompts");
    },
    newText: () => `Conformance check ${randomUUID()}: reply OK and do nothing else.`,
    until: (what, look) => waitUntil(what, target.timeoutMs, look),
    afterwards: (step) => void steps.unshift(step),
    async cleanUp(): Promise<void> {
      transcript.close();
      const failures: unknown[] = [];
      for (const step of steps) await Promise.try(step).catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    },
  };
}

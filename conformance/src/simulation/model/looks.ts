import type { CiVerdict, Sighting, StubPull } from "@homeward/testkit/github-stub";
import type { Call } from "../play/journal.ts";
import type { Played } from "../play/play.ts";
import { staysListed, type View } from "./views.ts";

/** What GitHub's answers showed of one pull request at one time. */
export interface Look {
  step: number;
  atMs: number;
  /** Nothing went wrong in its step, so the adapter has no excuse for missing what it showed. */
  isCalm: boolean;
  /** It has provably been watched since the last calm look, so this is no first look. */
  continues: boolean;
  state: StubPull["model"]["state"];
  head: string;
  /** A closed pull request has no conflict. Unknown is undefined. */
  conflicting: boolean | undefined;
  /** Every verdict on this head that the step showed. */
  ci: CiVerdict[];
}

/** A 403 or a 404 can be GitHub's settled answer, as to a token that may not read checks. */
function wentWrong({ fault, heard, daemon, exchange }: Call): boolean {
  if (fault !== undefined || heard === undefined) return true;
  return daemon === undefined && (heard.status >= 500 || exchange?.wait !== undefined);
}

export function calmStepsOf({ calls, lapses, step: last }: Played): Set<number> {
  const calm = new Set(Array.from({ length: last + 1 }, (_, step) => step));
  for (const { step } of [...lapses, ...calls.filter(wentWrong)]) calm.delete(step);
  return calm;
}

function sightingsOf({ heard, exchange }: Call): Sighting[] {
  return heard?.status === 200 ? (exchange?.shown ?? []) : [];
}

function lookIn(
  call: Call,
  pull: StubPull,
): Pick<Look, "state" | "head" | "conflicting"> | undefined {
  const own = sightingsOf(call).filter(
    (sighting) => "pull" in sighting && sighting.pull === pull.model,
  );
  const state = own.find((sighting) => sighting.fact === "state")?.state;
  const head = own.find((sighting) => sighting.fact === "head")?.head;
  if (state === undefined || head === undefined) return undefined;
  const conflicting = own.find((sighting) => sighting.fact === "conflict")?.conflicting;
  return { state, head, conflicting: state === "OPEN" ? conflicting : false };
}

export function readLooks(
  played: Played,
  views: View[],
  calm: Set<number>,
  pull: StubPull,
): Look[] {
  const byStep = Map.groupBy(played.calls, ({ step }) => step);
  const looks: Look[] = [];
  let anchor: { atMs: number; urls: string[] } | undefined;

  for (const call of played.calls) {
    const shown = lookIn(call, pull);
    if (shown === undefined) continue;
    const { step, endedAtMs: atMs } = call;
    const ci = (byStep.get(step) ?? [])
      .flatMap(sightingsOf)
      .flatMap((sighting) =>
        "verdict" in sighting && sighting.head === shown.head ? sighting.verdict : [],
      );
    const fromMs = anchor?.atMs ?? 0;
    const continues = anchor?.urls.some((url) => staysListed(views, url, fromMs, atMs)) ?? false;
    looks.push({ ...shown, step, atMs, ci, continues, isCalm: calm.has(step) });
    if (calm.has(step) && played.polls.has(step)) {
      const candidates = views.findLast((view) => view.atMs <= atMs)?.candidates ?? [];
      const urls = candidates
        .filter(({ subject }) => subject === pull.number - 1)
        .map(({ url }) => url);
      anchor = {
        atMs,
        urls: [
          ...urls,
          ...(anchor?.urls ?? []).filter((url) => staysListed(views, url, fromMs, atMs)),
        ],
      };
    }
  }
  return looks;
}

import type { Clock } from "@homeward/base";
import type { Answer } from "../forge/answer.ts";
import { success } from "../forge/answer.ts";
import type { Forge } from "../forge/forge.ts";
import type { Probe } from "../forge/observation.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Transition } from "../kinds/kinds.ts";
import { watchKind } from "../kinds/kinds.ts";
import type { Seen } from "./read-details.ts";
import { isSweepDue } from "./schedule.ts";

export type ProbeAll = (subjects: StoredSubject[], viewer: string) => Promise<Answer<Seen>>[];

/** The one step that pull requests share. It gives an answer for each, as soon as that is known. */
export function createProbeAll(forge: Forge, clock: Clock): ProbeAll {
  /** Counts requests and answers, to tell which overlapped. */
  let step = 0;
  let unanswered = 0;
  const answeredAt = new Map<number, number>();
  const newest = new Map<number, { askedAt: number; seen: Promise<Answer<Seen>> }>();

  /** All that were overtaken share one probe, or each answer would set the others asking again. */
  function probeAgain(subject: StoredSubject, viewer: string): Promise<Answer<Seen>> {
    const last = newest.get(subject.id);
    if (last && last.askedAt > (answeredAt.get(subject.id) ?? 0)) return last.seen;
    return probeAll([subject], viewer)[0] as Promise<Answer<Seen>>;
  }

  function probeAll(subjects: StoredSubject[], viewer: string): Promise<Answer<Seen>>[] {
    unanswered += subjects.length;
    const [atMs, askedAt] = [clock.now(), ++step];
    const probes = forge.probe(subjects.map(({ details }) => details));

    async function see(subject: StoredSubject, index: number): Promise<Answer<Seen>> {
      try {
        const answer = await (probes[index] as Promise<Answer<Probe>>);
        if (!answer.ok) return answer;
        // Of two probes that overlap, either can be the older, and would take the baseline back.
        if (askedAt < (answeredAt.get(subject.id) ?? 0)) return await probeAgain(subject, viewer);
        answeredAt.set(subject.id, ++step);
        const isSwept = subject.start || isSweepDue(subject.baseline, atMs);
        const probe = answer.value;
        return success({
          probe,
          viewer,
          sweep: isSwept ? { atMs, updatedAtMs: probe.updatedAtMs } : undefined,
        });
      } finally {
        if (--unanswered === 0) for (const map of [answeredAt, newest]) map.clear();
      }
    }

    return subjects.map((subject, index) => {
      const seen = see(subject, index);
      newest.set(subject.id, { askedAt, seen });
      return seen;
    });
  }

  return probeAll;
}

export function watchesCi(watched: Transition["kind"][]): boolean {
  return watched.some((name) => watchKind(name).needsChecks);
}

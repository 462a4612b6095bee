import { isDeepStrictEqual } from "node:util";
import type { Clock } from "@homeward/base";
import type { Forge } from "../forge/forge.ts";
import type { Probe } from "../forge/observation.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline } from "../kinds/baseline.ts";
import { failureTopic } from "../kinds/ci-failure.ts";
import type { Transition } from "../kinds/kinds.ts";
import { detect } from "./detect.ts";
import type { FailureNews } from "./failures.ts";
import { explainFailures, waitingFailure } from "./failures.ts";
import { watchesCi } from "./probe.ts";
import type { Details, Seen } from "./read-details.ts";
import { createDetailsReader } from "./read-details.ts";
import { touchedAt } from "./schedule.ts";

/** What one look at one pull request has found, before it is stored. */
interface Found extends FailureNews {
  subject: StoredSubject;
  probe: Probe;
  details: Details;
  baseline: Baseline;
}

export type LookAt = (subjectId: number, seen: Seen) => Promise<void>;

/** Reads what a probe points to, and stores the new events together with the new baseline. */
export function createLookAt(
  inbox: Inbox,
  forge: Forge,
  clock: Clock,
  watched: Transition["kind"][],
): LookAt {
  const readDetails = createDetailsReader(inbox, forge, clock, {
    readsChecks: watchesCi(watched),
    tellsPass: watched.includes("ci_passed"),
  });
  let withoutNews: { all: Found[]; stored: Promise<void> } | undefined;

  async function find(subject: StoredSubject, seen: Seen): Promise<Found> {
    const { id, baseline: before } = subject;
    const { probe, sweep } = seen;
    const start = subject.start && {
      ...subject.start,
      sinceMs: forge.timeAt(subject.start.sinceMs),
    };
    const details = await readDetails({ ...subject, start }, seen);
    const { checks, isCiUnread, ejection } = details;
    const waiting = checks && waitingFailure(inbox.events.waiting(id), checks);
    const detected = detect({
      ...{ before, start, probe, checks, isCiUnread, ejection },
      // What a waiting alert holds is found again, together with whatever has failed since.
      told: () => inbox.topics.used(id, waiting?.id),
      failureOutstanding: () => inbox.events.failureOutstanding(id),
    });
    const forgeNowMs = forge.timeAt(clock.now());
    const touchedAtMs = touchedAt({ before, start }, detected.baseline, probe, forgeNowMs);
    const baseline = {
      ...detected.baseline,
      ...details.progress,
      ...(sweep && { sweep }),
      touchedAtMs,
    };
    const findings = detected.findings.map((finding) =>
      watched.includes(finding.transition.kind) ? finding : { ...finding, silent: true },
    );
    const news = await explainFailures(forge, probe.subject, details, findings, waiting);
    return { subject, probe, details, baseline, ...news };
  }

  function store({ subject, probe, details, baseline, findings, amended, cleared }: Found): void {
    const { id } = subject;
    // A new binding has moved the watch meanwhile, and the poll that saw it brings another look.
    const now = inbox.subjects.get(id);
    if (!isDeepStrictEqual([now.start, now.baseline], [subject.start, subject.baseline])) return;
    inbox.subjects.saveLook(id, probe.subject, baseline);
    inbox.subjects.noteSeen(id, "on-disk");
    if (details.problem) inbox.subjects.saveUnreadable(id, details.problem);
    for (const said of details.said) inbox.events.recordSaid(id, said, { watched: true });
    for (const { transition, topics = [], silent } of findings) {
      const eventId = silent ? null : inbox.events.recordTransition(id, transition, topics[0]);
      for (const topic of topics) inbox.topics.use(id, topic, eventId);
    }
    if (amended) {
      inbox.events.amend(amended.eventId, amended.transition);
      inbox.topics.free(id, amended.eventId);
      for (const topic of amended.topics) inbox.topics.use(id, topic, amended.eventId);
    }
    if (cleared) inbox.conclude([cleared], { reason: "cleared" });
    // A closed pull request has only the probe's rough verdict, which can miss a failure.
    if (probe.state === "open" && details.checks?.verdict === "passing") {
      inbox.topics.freeStartingWith(id, failureTopic(probe.head).trimEnd());
    }
  }

  /** A sweep moves every baseline, and a sync to disk for each would hold up the whole process. */
  function storeWithOthers(found: Found): Promise<void> {
    const all: Found[] = withoutNews?.all ?? [];
    all.push(found);
    withoutNews ??= {
      all,
      stored: Promise.resolve().then(() => {
        withoutNews = undefined;
        inbox.transaction(() => all.forEach(store));
      }),
    };
    return withoutNews.stored;
  }

  return async (subjectId, seen) => {
    const found = await find(inbox.subjects.get(subjectId), seen);
    const { findings, details, amended, cleared } = found;
    if (findings.length + details.said.length > 0 || amended || cleared)
      inbox.transaction(() => store(found));
    else if (hasMoved(found)) await storeWithOthers(found);
    else inbox.subjects.noteSeen(subjectId, "in-memory");
  };
}

function hasMoved({ subject, probe, details, baseline }: Found): boolean {
  // JSON drops the fields that are undefined.
  const asStored = JSON.parse(JSON.stringify([probe.subject, baseline]));
  return (
    subject.start !== undefined ||
    subject.unreadable !== (details.problem ?? null) ||
    !isDeepStrictEqual([subject.details, subject.baseline], asStored)
  );
}

import { isDeepStrictEqual } from "node:util";
import type { Forge } from "../forge/forge.ts";
import type { Checks, Probe } from "../forge/observation.ts";
import type { Inbox } from "../inbox/inbox.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Baseline } from "../kinds/baseline.ts";
import type { CiFailure } from "../kinds/ci-failure.ts";
import { isOutdated } from "../kinds/ci-failure.ts";
import type { Transition } from "../kinds/kinds.ts";
import type { Finding } from "./detect.ts";
import { detect } from "./detect.ts";
import { watchesCi } from "./probe.ts";
import type { Details, Seen } from "./read-details.ts";
import { createDetailsReader } from "./read-details.ts";

/** What one look at one pull request has found, before it is stored. */
interface Found {
  subject: StoredSubject;
  probe: Probe;
  details: Details;
  baseline: Baseline;
  findings: Finding[];
}

export type LookAt = (subjectId: number, seen: Seen) => Promise<void>;

/** Reads what a probe points to, and stores the new events together with the new baseline. */
export function createLookAt(inbox: Inbox, forge: Forge, watched: Transition["kind"][]): LookAt {
  const readDetails = createDetailsReader(inbox, forge, watchesCi(watched));
  let withoutNews: { all: Found[]; stored: Promise<void> } | undefined;

  async function find(subject: StoredSubject, seen: Seen): Promise<Found> {
    const { id, baseline: before } = subject;
    const { probe, sweep } = seen;
    const start = subject.start && {
      ...subject.start,
      sinceMs: forge.timeAt(subject.start.sinceMs),
    };
    const details = await readDetails({ ...subject, start }, seen);
    const { checks } = details;
    const failureOutstanding = (): boolean => inbox.events.failureOutstanding(id);
    const detected = detect({ before, start, probe, checks, failureOutstanding }, (topic) =>
      inbox.topics.isUsed(id, topic),
    );
    const baseline = { ...detected.baseline, ...details.progress, ...(sweep && { sweep }) };
    const findings = detected.findings.map((finding) =>
      watched.includes(finding.transition.kind) ? finding : { ...finding, silent: true },
    );
    if (checks?.failed.length) await explainFailures(id, probe, checks, findings);
    return { subject, probe, details, baseline, findings };
  }

  /** Fills in a new alert. One that still waits is brought up to date, as more checks fail. */
  async function explainFailures(
    subjectId: number,
    probe: Probe,
    checks: Checks,
    findings: Finding[],
  ): Promise<void> {
    async function explain(): Promise<CiFailure> {
      const failures = await forge.explainFailure(probe.subject, checks);
      const moreFailures = checks.failed.length - failures.length;
      return { kind: "ci_failure", head: checks.head, failures, moreFailures };
    }

    for (const finding of findings) {
      if (finding.transition.kind === "ci_failure" && !finding.silent) {
        finding.transition = await explain();
      }
    }
    for (const { id, content } of inbox.events.waiting(subjectId)) {
      if (content.kind === "ci_failure" && isOutdated(content, checks)) {
        inbox.events.amend(id, await explain());
      }
    }
  }

  function store({ subject, probe, details, baseline, findings }: Found): void {
    const { id } = subject;
    // A new binding has moved the watch meanwhile, and the poll that saw it brings another look.
    const now = inbox.subjects.get(id);
    if (!isDeepStrictEqual([now.start, now.baseline], [subject.start, subject.baseline])) return;
    inbox.subjects.saveLook(id, probe.subject, baseline);
    if (details.problem) inbox.subjects.saveUnreadable(id, details.problem);
    for (const said of details.said) inbox.events.recordSaid(id, said, { watched: true });
    for (const { transition, topic, silent } of findings) {
      const eventId = silent ? null : inbox.events.recordTransition(id, transition, topic);
      if (topic) inbox.topics.use(id, topic, eventId);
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
    if (found.findings.length + found.details.said.length > 0)
      inbox.transaction(() => store(found));
    else if (hasMoved(found)) await storeWithOthers(found);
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

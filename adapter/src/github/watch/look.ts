import { isDeepStrictEqual } from "node:util";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Transition } from "../event-content.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Checks, Probe } from "../observation.ts";
import type { Sweep } from "./baseline.ts";
import { detect, type Finding } from "./detect.ts";
import { readDetails } from "./read-details.ts";
import { sweepSuites } from "./sweep.ts";

type Failure = Extract<Transition, { kind: "ci_failure" }>;

/**
 * Observes the pull requests, and stores each one's new events together with its new baseline.
 * Returns what kept GitHub from answering, if something did.
 */
export async function lookAt(
  parts: GitHubChannelParts,
  subjects: StoredSubject[],
  viewer: string,
): Promise<string | undefined> {
  if (subjects.length === 0) return undefined;
  const sweeps = await sweepSuites(parts, subjects);
  const probes = await parts.api.probe(subjects.map(({ details }) => details.nodeId));
  let trouble: string | undefined;
  for (const [index, subject] of subjects.entries()) {
    const probe = probes[index];
    if (probe?.ok) {
      const swept = sweeps.get(subject.id);
      const sweep = swept && { ...swept, updatedAtMs: probe.value.updatedAtMs };
      await lookAtOne(parts, subject, probe.value, { viewer, sweep });
    } else if (probe?.cause === "missing" || probe?.cause === "forbidden") {
      noteUnreadable(parts, subject, probe.message);
    } else {
      trouble = probe?.message;
    }
  }
  return trouble;
}

async function lookAtOne(
  parts: GitHubChannelParts,
  subject: StoredSubject,
  probe: Probe,
  { viewer, sweep }: { viewer: string; sweep: Sweep | undefined },
): Promise<void> {
  const { inbox, config } = parts;
  const details = await readDetails(parts, { subject, probe, viewer, sweep });
  const detected = detect({
    before: subject.baseline,
    start: subject.start,
    probe,
    checks: details.checks,
    isUsed: (topic) => inbox.topics.isUsed(subject.id, topic),
    failureOutstanding: () => inbox.events.failureOutstanding(subject.id),
  });
  const baseline = { ...detected.baseline, ...details.progress, ...(sweep && { sweep }) };
  const findings = detected.findings.map((finding) =>
    config.prWatchEvents.includes(finding.transition.kind) ? finding : { ...finding, hushed: true },
  );
  if (details.checks) await explainFailures(parts, subject, probe, details.checks, findings);

  const isUnchanged =
    findings.length + details.said.length === 0 &&
    !subject.start &&
    subject.unreadable === (details.problem ?? null) &&
    isDeepStrictEqual([subject.details, subject.baseline], asStored([probe.subject, baseline]));
  if (isUnchanged) return;

  inbox.transaction(() => {
    inbox.subjects.saveLook(subject.id, probe.subject, baseline);
    if (details.problem) inbox.subjects.saveUnreadable(subject.id, details.problem);
    for (const said of details.said) inbox.events.recordSaid(subject.id, said, { watched: true });
    for (const { transition, topic, hushed } of findings) {
      const eventId = hushed ? null : inbox.events.recordTransition(subject.id, transition, topic);
      if (topic) inbox.topics.use(subject.id, topic, eventId);
    }
  });
}

/** Fills in a new alert. One that still waits is brought up to date, as more checks fail. */
async function explainFailures(
  { api, inbox }: GitHubChannelParts,
  subject: StoredSubject,
  probe: Probe,
  checks: Checks,
  findings: Finding[],
): Promise<void> {
  if (checks.failed.length === 0) return;

  async function explain(): Promise<Failure> {
    const failures = await api.explainFailure(probe.subject, checks);
    const moreFailures = checks.failed.length - failures.length;
    return { kind: "ci_failure", head: checks.head, failures, moreFailures };
  }

  for (const finding of findings) {
    if (finding.transition.kind === "ci_failure" && !finding.hushed) {
      finding.transition = await explain();
    }
  }
  for (const { id, content } of inbox.events.waiting(subject.id)) {
    if (
      content.kind === "ci_failure" &&
      content.head === checks.head &&
      isOutdated(content, checks)
    ) {
      inbox.events.amend(id, await explain());
    }
  }
}

function isOutdated({ failures, moreFailures }: Failure, { failed }: Checks): boolean {
  return (
    failures.length + moreFailures !== failed.length ||
    failures.some(
      ({ name, url }, index) => name !== failed[index]?.name || url !== failed[index].url,
    )
  );
}

function noteUnreadable(
  { inbox, context }: GitHubChannelParts,
  subject: StoredSubject,
  why: string,
): void {
  if (subject.unreadable === why) return;
  inbox.subjects.saveUnreadable(subject.id, why);
  context.log.warn({ pr: subject.details.url, why }, "A bound pull request cannot be read");
}

/** JSON drops the fields that are undefined. */
function asStored(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

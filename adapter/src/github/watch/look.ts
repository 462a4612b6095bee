import { isDeepStrictEqual } from "node:util";
import type { GitHubChannelParts } from "../channel-parts.ts";
import type { Transition } from "../event-content.ts";
import type { StoredSubject } from "../inbox/subject-store.ts";
import type { Checks, Probe } from "../observation.ts";
import type { Baseline } from "./baseline.ts";
import { detect, type Finding } from "./detect.ts";
import { type Details, type DetailsRequest, readDetails } from "./read-details.ts";
import { sweepSuites } from "./sweep.ts";

type Failure = Extract<Transition, { kind: "ci_failure" }>;

/** What one look at one pull request has found, before it is stored. */
interface Look {
  subject: StoredSubject;
  probe: Probe;
  details: Details;
  baseline: Baseline;
  findings: Finding[];
}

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
  const withoutNews: Look[] = [];
  let trouble: string | undefined;
  for (const [index, subject] of subjects.entries()) {
    const probe = probes[index];
    if (probe?.ok) {
      const swept = sweeps.get(subject.id);
      const sweep = swept && { ...swept, updatedAtMs: probe.value.updatedAtMs };
      const look = await lookAtOne(parts, { subject, probe: probe.value, viewer, sweep });
      if (look.findings.length + look.details.said.length > 0) store(parts, [look]);
      else if (hasMoved(look)) withoutNews.push(look);
    } else if (probe?.cause === "missing" || probe?.cause === "forbidden") {
      noteUnreadable(parts, subject, probe.message);
    } else {
      trouble = probe?.message;
    }
  }
  // A sweep moves every baseline, and a sync to disk for each would hold up the whole process.
  if (withoutNews.length > 0) store(parts, withoutNews);
  return trouble;
}

async function lookAtOne(parts: GitHubChannelParts, request: DetailsRequest): Promise<Look> {
  const { inbox, config } = parts;
  const { subject, probe, sweep } = request;
  const details = await readDetails(parts, request);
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
  return { subject, probe, details, baseline, findings };
}

function hasMoved({ subject, probe, details, baseline }: Look): boolean {
  return (
    subject.start !== undefined ||
    subject.unreadable !== (details.problem ?? null) ||
    !isDeepStrictEqual([subject.details, subject.baseline], asStored([probe.subject, baseline]))
  );
}

function store({ inbox }: GitHubChannelParts, looks: Look[]): void {
  function storeOne({ subject: { id }, probe, details, baseline, findings }: Look): void {
    inbox.subjects.saveLook(id, probe.subject, baseline);
    if (details.problem) inbox.subjects.saveUnreadable(id, details.problem);
    for (const said of details.said) inbox.events.recordSaid(id, said, { watched: true });
    for (const { transition, topic, hushed } of findings) {
      const eventId = hushed ? null : inbox.events.recordTransition(id, transition, topic);
      if (topic) inbox.topics.use(id, topic, eventId);
    }
  }
  inbox.transaction(() => looks.forEach(storeOne));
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

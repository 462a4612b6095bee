import type { Forge } from "../forge/forge.ts";
import type { Checks, FailedCheck, Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { CiFailure } from "../kinds/ci-failure.ts";
import { failureTopic, isHeadsFailure, nameOfCheck } from "../kinds/ci-failure.ts";
import type { Finding } from "./detect.ts";
import type { Details } from "./read-details.ts";

/** A look's findings, and what becomes of the alert that was waiting. */
export interface FailureNews {
  findings: Finding[];
  amended: { eventId: number; transition: CiFailure; topics: string[] } | undefined;
  cleared: InboxEvent | undefined;
}

/** The alert that this head's new failures join, so that they share its prompt. */
export function waitingFailure(
  waiting: InboxEvent[],
  { head, failed }: Checks,
): InboxEvent<CiFailure> | undefined {
  if (failed.length === 0) return undefined;
  return waiting.findLast(
    (event): event is InboxEvent<CiFailure> =>
      isHeadsFailure(event.content) && event.content.head === head,
  );
}

/** Reads why the checks failed, for just those that a finding tells of. */
export async function explainFailures(
  forge: Pick<Forge, "explainFailure">,
  subject: Subject,
  { checks, ejection }: Pick<Details, "checks" | "ejection">,
  all: Finding[],
  waiting: InboxEvent<CiFailure> | undefined,
): Promise<FailureNews> {
  async function explain(alert: CiFailure, of: Checks | undefined): Promise<CiFailure> {
    const failures = of?.failed.length ? await forge.explainFailure(subject, of) : [];
    return { ...alert, failures, moreFailures: (of?.failed.length ?? 0) - failures.length };
  }

  const findings: Finding[] = [];
  let amended: FailureNews["amended"];
  for (const found of all) {
    const { transition, topics = [], silent } = found;
    if (transition.kind !== "ci_failure" || silent) {
      findings.push(found);
      continue;
    }
    const untold = transition.ejection ? ejection?.checks : checks && onlyTopics(checks, topics);
    if (transition.ejection || waiting === undefined) {
      findings.push({ ...found, transition: await explain(transition, untold) });
    } else if (!tellsOf(waiting.content, untold?.failed ?? [])) {
      amended = { eventId: waiting.id, transition: await explain(transition, untold), topics };
    }
  }
  const stillFails = all.some(({ transition }) => isHeadsFailure(transition));
  return { findings, amended, cleared: stillFails ? undefined : waiting };
}

function onlyTopics(checks: Checks, topics: string[]): Checks {
  const isTopic = (check: FailedCheck): boolean =>
    topics.includes(failureTopic(checks.head, nameOfCheck(check)));
  return { ...checks, failed: checks.failed.filter(isTopic) };
}

function tellsOf({ failures, moreFailures }: CiFailure, failed: FailedCheck[]): boolean {
  return (
    failures.length + moreFailures === failed.length &&
    failures.every(
      ({ name, url }, index) => name === failed[index]?.name && url === failed[index].url,
    )
  );
}

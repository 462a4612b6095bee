import type { Forge } from "../forge/forge.ts";
import type { Checks, FailedCheck, Subject } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { CiFailure } from "../kinds/ci-failure.ts";
import { failureTopic, nameOfCheck } from "../kinds/ci-failure.ts";
import type { Finding } from "./detect.ts";
import type { Details } from "./read-details.ts";

/** A look's findings, and what becomes of the alert that was waiting. */
export interface FailureNews {
  findings: Finding[];
  amended?: { eventId: number; transition: CiFailure; topics: string[] };
  cleared?: InboxEvent;
}

/** The alert that this head's new failures join, so that they share its prompt. */
export function waitingFailure(
  waiting: InboxEvent[],
  { head, failed }: Checks,
): InboxEvent<CiFailure> | undefined {
  if (failed.length === 0) return undefined;
  return waiting.findLast(
    (event): event is InboxEvent<CiFailure> =>
      event.content.kind === "ci_failure" && event.content.head === head && !event.content.ejection,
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
  const found = all.find(({ transition }) => transition.kind === "ci_failure");
  if (found === undefined) return { findings: all, cleared: waiting };
  const { transition, topics = [], silent } = found;
  if (transition.kind !== "ci_failure" || silent) return { findings: all };

  async function explain(alert: CiFailure, of: Checks | undefined): Promise<CiFailure> {
    const failures = of?.failed.length ? await forge.explainFailure(subject, of) : [];
    return { ...alert, failures, moreFailures: (of?.failed.length ?? 0) - failures.length };
  }

  const isTopic = (check: FailedCheck): boolean =>
    topics.includes(failureTopic(transition.head, nameOfCheck(check)));
  const untold = checks && { ...checks, failed: checks.failed.filter(isTopic) };
  if (transition.ejection || waiting === undefined) {
    const explained = await explain(transition, transition.ejection ? ejection?.checks : untold);
    return { findings: all.with(all.indexOf(found), { ...found, transition: explained }) };
  }
  const findings = all.filter((finding) => finding !== found);
  if (tellsOf(waiting.content, untold?.failed ?? [])) return { findings };
  const amended = { eventId: waiting.id, transition: await explain(transition, untold), topics };
  return { findings, amended };
}

function tellsOf({ failures, moreFailures }: CiFailure, failed: FailedCheck[]): boolean {
  return (
    failures.length + moreFailures === failed.length &&
    failures.every(
      ({ name, url }, index) => name === failed[index]?.name && url === failed[index].url,
    )
  );
}

import type { Clock } from "@homeward/base";
import { MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { PullConfig } from "../config.ts";
import type { Forge } from "../forge/forge.ts";
import type { CheckFailure } from "../forge/observation.ts";
import type { InboxEvent } from "../inbox/event.ts";
import type { Inbox } from "../inbox/inbox.ts";
import { type CiFailure, isHeadsFailure } from "../kinds/ci-failure.ts";
import type { Transition } from "../kinds/kinds.ts";

/** While other checks run, a failure waits this long for company. */
const GATHER_MS = 10 * SECOND_MS;
/** Only a finished run can be run again. A longer wait costs more than the turn that it may save. */
const MAX_RUN_WAIT_MS = 30 * MINUTE_MS;

const INFRASTRUCTURE =
  /lost communication with the server|received a shutdown signal|was not acquired by Runner|hosted runner encountered an error|GitHub Actions has encountered an internal error|Failed to (resolve action download info|download action)/i;

/** What a CI failure goes through before it may cost a turn. */
export interface Reruns {
  /** Has the failed jobs run again where the config says so. Returns the alerts that are left. */
  request(alerts: InboxEvent<Transition>[]): Promise<InboxEvent<Transition>[]>;
  /** Whether the alert should wait: for more failures to share its prompt, or for a run to end. */
  awaitsCi(alert: InboxEvent<Transition>): boolean;
  isGathering(alert: InboxEvent): boolean;
}

export function createReruns(
  inbox: Inbox,
  forge: Pick<Forge, "rerun" | "timeAt">,
  clock: Clock,
  policy: PullConfig["rerunFailed"],
): Reruns {
  const unfinishedOf = ({ subjectId }: InboxEvent): string[] =>
    inbox.subjects.get(subjectId).baseline?.unfinished ?? [];

  /** None if any failure will wake the agent anyway. */
  function runsToRepeat(event: InboxEvent): string[] {
    const failure = failureIn(event);
    if (policy === "never" || !forge.rerun || !failure || event.generation > 1) return [];
    const { head, failures } = failure;
    const asked = inbox.topics.used(event.subjectId);
    const mayRepeat = (check: CheckFailure): boolean =>
      check.runId !== undefined &&
      (check.attempt ?? 1) === 1 &&
      !asked.has(topicOf(head, check.runId)) &&
      (policy === "once" || (check.isInfrastructure ?? readsAsInfrastructure(check)));
    if (!failures.every(mayRepeat)) return [];
    return [...new Set(failures.flatMap(({ runId }) => runId ?? []))];
  }

  function isGathering(event: InboxEvent): boolean {
    const ends = failureIn(event)?.failures.flatMap(({ endedAtMs }) => endedAtMs ?? []) ?? [];
    const isFresh = Math.abs(forge.timeAt(clock.now()) - Math.min(...ends)) < GATHER_MS;
    return isFresh && unfinishedOf(event).length > 0;
  }

  const hasUnfinishedRun = (event: InboxEvent): boolean =>
    runsToRepeat(event).some((id) => unfinishedOf(event).includes(id));

  /** The intent is stored first, and nothing asks twice: after a crash the checks show what came of it. */
  async function repeat(event: InboxEvent<Transition>, runIds: string[]): Promise<void> {
    const { subjectId, content } = event;
    const { details } = inbox.subjects.get(subjectId);
    const urls = failureIn(event)?.failures.flatMap(({ url }) => url ?? []) ?? [];
    inbox.transaction(() => {
      inbox.conclude([event], { reason: "rerun_unconfirmed" });
      for (const id of runIds) inbox.topics.use(subjectId, topicOf(content.head, id), event.id);
      inbox.subjects.saveRerun(subjectId, { atMs: clock.now(), urls });
    });
    for (const id of runIds) {
      const answer = await forge.rerun?.(details, id);
      if (answer?.ok) continue;
      return inbox.events.update(event, { reason: "rerun_unconfirmed", detail: answer?.message });
    }
    inbox.events.update(event, { reason: "rerun" });
  }

  return {
    async request(alerts): ReturnType<Reruns["request"]> {
      const left: InboxEvent<Transition>[] = [];
      for (const event of alerts) {
        const runIds = runsToRepeat(event);
        if (runIds.length === 0 || hasUnfinishedRun(event)) left.push(event);
        else await repeat(event, runIds);
      }
      return left;
    },
    awaitsCi: (event) =>
      isGathering(event) ||
      (hasUnfinishedRun(event) && Math.abs(clock.now() - event.queuedMs) < MAX_RUN_WAIT_MS),
    isGathering,
  };
}

/** A merge queue has already given up on its commit. */
function failureIn({ content }: InboxEvent): CiFailure | undefined {
  return isHeadsFailure(content) ? content : undefined;
}

function readsAsInfrastructure({ annotations, logExcerpt = "" }: CheckFailure): boolean {
  return [logExcerpt, ...annotations.map(({ message }) => message)].some((text) =>
    INFRASTRUCTURE.test(text),
  );
}

function topicOf(head: string, runId: string): string {
  return `rerun ${head} ${runId}`;
}

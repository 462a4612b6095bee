import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { failureOf, openTerminalOf } from "../states/activity.ts";
import { FreshButton, ReleaseButton } from "../states/remedies.tsx";
import { language, words } from "../words/language.ts";
import { draftOf } from "./drafts.ts";

interface SessionNoticesProps {
  session: Schemas["Session"];
  /** Why the last turn ended, which need not be said again. */
  inTranscript: string | undefined;
}

/** Who runs the session's turns, and what keeps them from running. */
export function SessionNotices({ session, inTranscript }: SessionNoticesProps): VNode {
  const text = words.value.session;
  const { busyReason, hold } = session;
  const failure = failureOf(session);
  const terminal = openTerminalOf(session);
  const refusal = draftOf(session.sessionId).error.value?.message;
  const saidElsewhere = [busyReason, hold?.message, inTranscript, refusal];
  const until = hold?.retryAt && new Date(hold.retryAt).toLocaleString(language.value);
  return (
    <div class="session-notices" aria-live="polite">
      {terminal && (
        <p class="notice">
          {terminal.wakesInPlace
            ? text.inTerminal(terminal.program)
            : text.waitsForTerminal(terminal.program)}
        </p>
      )}
      {busyReason && (
        <div class="notice warn">
          <Icon name="pause" />
          <span>{busyReason}</span>
          <ReleaseButton session={session} />
        </div>
      )}
      {hold && (
        <div class="notice warn">
          <Icon name="pause" />
          <span>{until ? `${hold.message} ${text.heldUntil(until)}` : hold.message}</span>
          <FreshButton session={session} />
        </div>
      )}
      {failure && !saidElsewhere.includes(failure) && <Notice tone="bad">{failure}</Notice>}
    </div>
  );
}

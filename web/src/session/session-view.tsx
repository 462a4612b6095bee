import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { Notice } from "../controls/notice.tsx";
import { sessionsById } from "../daemon/overview.ts";
import { hrefOf, type SessionsRoute } from "../routing/route.ts";
import { Transcript } from "../transcript/transcript.tsx";
import { words } from "../words/language.ts";
import { unarchive } from "./archive.tsx";
import { Composer } from "./composer.tsx";
import { PermissionCard } from "./permission-card.tsx";
import { SessionHeader } from "./session-header.tsx";

export function SessionView({ id, route }: { id: string; route: SessionsRoute }): VNode {
  const text = words.value.session;
  const session = sessionsById.value.get(id);
  const listHref = hrefOf({ ...route, sessionId: undefined, promptId: undefined });
  if (session === undefined) {
    return (
      <EmptyState title={text.missing} level="h1">
        <p>{text.missingHint}</p>
        <a href={listHref}>{text.back}</a>
      </EmptyState>
    );
  }
  return (
    <article class="session-view">
      <SessionHeader session={session} listHref={listHref} />
      <Transcript sessionId={id} linkedPromptId={route.promptId} />
      <div class="session-foot">
        {session.state === "archived" ? <ArchivedNotice id={id} /> : <Controls session={session} />}
      </div>
    </article>
  );
}

function Controls({ session }: { session: Schemas["Session"] }): VNode {
  return (
    <>
      <div class="waiting-on-you" aria-live="polite">
        {session.busyReason && (
          <Notice tone="warn" icon="pause">
            {session.busyReason}
          </Notice>
        )}
        {session.hold && (
          <Notice tone="warn" icon="pause">
            {describeHold(session.hold)}
          </Notice>
        )}
        {session.permissions.map((request) => (
          <PermissionCard key={request.requestId} sessionId={session.sessionId} request={request} />
        ))}
      </div>
      <Composer session={session} />
    </>
  );
}

function ArchivedNotice({ id }: { id: string }): VNode {
  const text = words.value.session;
  return (
    <div class="notice">
      <Icon name="archive" />
      <span>{text.isArchived}</span>
      <ActionButton action={() => unarchive(id)}>{text.unarchive}</ActionButton>
    </div>
  );
}

function describeHold({ message, retryAt }: Schemas["Hold"]): string {
  return retryAt ? `${message} Events wait until ${new Date(retryAt).toLocaleString()}.` : message;
}

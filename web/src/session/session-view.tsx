import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { ActionButton } from "../controls/action-button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { Icon } from "../controls/icon.tsx";
import { sessionsById } from "../daemon/overview.ts";
import { hrefOf, type SessionsRoute } from "../routing/route.ts";
import { followTurns } from "../transcript/follow-turns.ts";
import { Transcript } from "../transcript/transcript.tsx";
import { words } from "../words/language.ts";
import { unarchive } from "./archive.tsx";
import { Composer } from "./composer.tsx";
import { PermissionCard } from "./permission-card.tsx";
import { SessionHeader } from "./session-header.tsx";
import { SessionNotices } from "./session-notices.tsx";

interface OpenSessionProps {
  session: Schemas["Session"];
  listHref: string;
  linkedPromptId: string | undefined;
}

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
  return <OpenSession session={session} listHref={listHref} linkedPromptId={route.promptId} />;
}

function OpenSession({ session, listHref, linkedPromptId }: OpenSessionProps): VNode {
  const { sessionId, permissions } = session;
  const followed = useMemo(() => followTurns(sessionId), [sessionId]);
  useEffect(followed.start, [followed]);
  const latest = followed.history.value?.turns.findLast(({ state }) => state !== "queued");
  const running = followed.history.value?.turns.findLast(({ state }) => state === "running");
  return (
    <article class="session-view">
      <SessionHeader session={session} listHref={listHref} />
      <Transcript
        sessionId={sessionId}
        followed={followed}
        linkedPromptId={linkedPromptId}
        isAsking={permissions.length > 0}
      >
        {permissions.map((request) => (
          <PermissionCard key={request.requestId} sessionId={sessionId} request={request} />
        ))}
      </Transcript>
      <div class="session-foot">
        {session.state === "archived" ? (
          <ArchivedNotice id={sessionId} />
        ) : (
          <>
            <SessionNotices session={session} inTranscript={latest?.reason} />
            <Composer session={session} runningPromptId={running?.promptId} />
          </>
        )}
      </div>
    </article>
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

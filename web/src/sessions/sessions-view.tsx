import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { sessions } from "../daemon/overview.ts";
import type { SessionsRoute } from "../routing/route.ts";
import { SessionView } from "../session/session-view.tsx";
import { FirstSteps } from "./first-steps.tsx";
import { NewSessionDialog } from "./new-session-dialog.tsx";
import { SessionList } from "./session-list.tsx";

/** The list fills the view, until a session is opened beside it. */
export function SessionsView({ route }: { route: SessionsRoute }): VNode {
  const [isStarting, setStarting] = useState(false);
  const { sessionId } = route;
  const isFirstVisit = sessions.value.length === 0 && sessionId === undefined;
  return (
    <div class={sessionId === undefined ? "sessions-view" : "sessions-view split"}>
      {isFirstVisit ? (
        <FirstSteps onStart={() => setStarting(true)} />
      ) : (
        <SessionList route={route} onStart={() => setStarting(true)} />
      )}
      {sessionId !== undefined && <SessionView key={sessionId} id={sessionId} route={route} />}
      {isStarting && <NewSessionDialog onClose={() => setStarting(false)} />}
    </div>
  );
}

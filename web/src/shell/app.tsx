import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import { channelsStatus, isNoAnswer, sessionList } from "../daemon/overview.ts";
import { poll } from "../daemon/resource.ts";
import { token } from "../daemon/sign-in.ts";
import { HealthView } from "../health/health-view.tsx";
import { PrList } from "../prs/pr-list.tsx";
import { PrView } from "../prs/pr-view.tsx";
import { ReferenceView } from "../reference/reference-view.tsx";
import { route } from "../routing/navigation.ts";
import { hrefOf, type Route } from "../routing/route.ts";
import { SessionsView } from "../sessions/sessions-view.tsx";
import { words } from "../words/language.ts";
import { SignInView } from "./sign-in-view.tsx";
import { sessionsInNeed, TopBar } from "./top-bar.tsx";

export function App(): VNode {
  useSignalEffect(() => {
    const count = token.value === "" ? 0 : sessionsInNeed.value;
    document.title = count === 0 ? "Homeward" : `(${count}) Homeward`;
  });
  return token.value === "" ? <SignInView /> : <SignedIn key={token.value} />;
}

function SignedIn(): VNode {
  useEffect(() => poll(sessionList), []);
  useEffect(() => poll(channelsStatus), []);
  return (
    <>
      <TopBar />
      <ConnectionNotice />
      <main>{sessionList.data.value !== undefined && <CurrentView />}</main>
    </>
  );
}

function ConnectionNotice(): VNode {
  const error = sessionList.error.value ?? channelsStatus.error.value;
  const text = isNoAnswer(error) ? words.value.shell.reconnecting : error?.message;
  return <div role="status">{text && <p class="connection-notice">{text}</p>}</div>;
}

/** A view that cannot render what it was given leaves the rest of the page working. */
function CurrentView(): VNode {
  const [error, forgetError] = useErrorBoundary();
  useEffect(forgetError, [route.value]);
  if (error === undefined) return viewOf(route.value);
  return (
    <EmptyState title={words.value.shell.broken} level="h1">
      <Failure error={error} />
    </EmptyState>
  );
}

function viewOf(current: Route): VNode {
  switch (current.view) {
    case "sessions":
      return <SessionsView route={current} />;
    case "prs":
      return current.url === undefined ? (
        <PrList />
      ) : (
        <PrView key={current.url} url={current.url} />
      );
    case "health":
      return <HealthView />;
    case "api":
      return <ReferenceView topic={current.topic} />;
    case "unknown":
      return (
        <EmptyState title={words.value.shell.notFound} level="h1">
          <a href={hrefOf({ view: "sessions" })}>{words.value.session.back}</a>
        </EmptyState>
      );
  }
}

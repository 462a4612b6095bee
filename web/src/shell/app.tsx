import { useSignalEffect } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import {
  attention,
  channelsStatus,
  isNoAnswer,
  needs,
  OVERVIEW,
  sessionList,
} from "../daemon/overview.ts";
import { poll } from "../daemon/resource.ts";
import { signInFault, token } from "../daemon/sign-in.ts";
import { HealthView } from "../health/health-view.tsx";
import { NeedsView } from "../needs/needs-view.tsx";
import { PrList } from "../prs/pr-list.tsx";
import { PrView } from "../prs/pr-view.tsx";
import { ReferenceView } from "../reference/reference-view.tsx";
import { route } from "../routing/navigation.ts";
import { hrefOf, type Route } from "../routing/route.ts";
import { SessionsView } from "../sessions/sessions-view.tsx";
import { words } from "../words/language.ts";
import { SignInView } from "./sign-in-view.tsx";
import { TopBar } from "./top-bar.tsx";

export function App(): VNode {
  useSignalEffect(() => {
    const count = needs.value.length;
    document.title = count === 0 ? "Homeward" : `(${count}) Homeward`;
  });
  return token.value === "" ? <SignInView /> : <SignedIn key={token.value} />;
}

function SignedIn(): VNode {
  useEffect(() => poll(sessionList), []);
  useEffect(() => poll(channelsStatus), []);
  useEffect(() => poll(attention), []);
  // A view that came sooner would say for a moment that nothing is known, or that nothing is wrong.
  const isReady =
    sessionList.data.value !== undefined &&
    OVERVIEW.every(({ data, error }) => (data.value ?? error.value) !== undefined);
  return (
    <>
      <TopBar />
      <ConnectionNotice />
      <main>{isReady && <CurrentView />}</main>
    </>
  );
}

function ConnectionNotice(): VNode {
  const error = OVERVIEW.map((resource) => resource.error.value).find(Boolean);
  const text = isNoAnswer(error) ? words.value.shell.reconnecting : error?.message;
  return (
    <div role="status">
      {text && <p class="connection-notice">{text}</p>}
      {signInFault.value === "rejected" && <OldLinkNotice />}
    </div>
  );
}

function OldLinkNotice(): VNode {
  function close(): void {
    signInFault.value = undefined;
  }

  return (
    <p class="connection-notice">
      {words.value.signIn.oldLink}
      <button type="button" class="text" onClick={close}>
        {words.value.remedies.dismiss}
      </button>
    </p>
  );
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
        <PrList search={current.search} />
      ) : (
        <PrView key={current.url} url={current.url} />
      );
    case "needs":
      return <NeedsView />;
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

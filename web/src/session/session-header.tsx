import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ActionButton } from "../controls/action-button.tsx";
import { Icon } from "../controls/icon.tsx";
import { ViewTitle } from "../controls/view-title.tsx";
import { client } from "../daemon/client.ts";
import { PrMarks, stateOfPr } from "../prs/pr-marks.tsx";
import { hrefOf } from "../routing/route.ts";
import { numberOf } from "../states/pr-standing.ts";
import { folderName, SessionState, titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { ArchiveButton } from "./archive.tsx";
import { BindDialog, CreatePrDialog } from "./pr-dialogs.tsx";

type Session = Schemas["Session"];

export function SessionHeader({
  session,
  listHref,
}: {
  session: Session;
  listHref: string;
}): VNode {
  return (
    <div class="session-header">
      <div class="title-line">
        <a class="button quiet square" href={listHref}>
          <Icon name="back" label={words.value.session.back} />
        </a>
        <ViewTitle>{titleOf(session)}</ViewTitle>
        {session.state !== "archived" && <Actions session={session} />}
      </div>
      <div class="facts">
        {session.prs.toReversed().map((pr) => (
          <BoundPr key={pr.url} sessionId={session.sessionId} pr={pr} />
        ))}
        <SessionState session={session} />
        <Agent session={session} />
        {session.warning && (
          <span title={session.warning}>
            <Icon name="shield" />
            {words.value.session.actsUnasked}
          </span>
        )}
        {session.branch && (
          <span>
            <Icon name="branch" />
            <span class="clipped">{session.branch}</span>
          </span>
        )}
        <span class="directory" title={session.cwd}>
          <Icon name="folder" />
          <span class="clipped">{folderName(session.workspaceCwd)}</span>
        </span>
        <span class="session-id">{session.sessionId}</span>
      </div>
    </div>
  );
}

function Agent({ session: { agent, model, mode, terminal } }: { session: Session }): VNode {
  const text = words.value.session;
  const facts = [
    terminal ? text.terminal[terminal.state](terminal.program) : agent,
    model && text.model(model),
    // Copilot names its modes by URLs.
    mode && text.mode(mode.replace(/^https?:.*#/, "")),
  ];
  return <span>{facts.filter(Boolean).join(" · ")}</span>;
}

function Actions({ session }: { session: Session }): VNode {
  const text = words.value.session;
  const [dialog, setDialog] = useState<"bind" | "create">();
  return (
    <div class="buttons">
      <button type="button" title={text.create} onClick={() => setDialog("create")}>
        <Icon name="open" />
        <span class="roomy">{text.create}</span>
      </button>
      <button type="button" title={text.bind} onClick={() => setDialog("bind")}>
        <Icon name="link" />
        <span class="roomy">{text.bind}</span>
      </button>
      <ArchiveButton session={session} />
      {dialog === "bind" && <BindDialog session={session} onClose={() => setDialog(undefined)} />}
      {dialog === "create" && (
        <CreatePrDialog session={session} onClose={() => setDialog(undefined)} />
      )}
    </div>
  );
}

function BoundPr({ sessionId, pr }: { sessionId: string; pr: Schemas["SessionPr"] }): VNode {
  const request = { params: { path: { id: sessionId } }, body: { url: pr.url } };
  return (
    <div class={`pr-chip bound-pr is-${stateOfPr(pr)}`}>
      <a href={hrefOf({ view: "prs", url: pr.url })} title={pr.url}>
        <PrMarks pr={pr} />
      </a>
      <ActionButton
        class="quiet"
        action={() => unwrap(client().POST("/session/{id}/unbind", request))}
      >
        <Icon name="cross" label={words.value.remedies.unbind(numberOf(pr))} />
      </ActionButton>
    </div>
  );
}

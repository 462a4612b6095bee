import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { needsBySession } from "../daemon/overview.ts";
import { labelOfNeed, toneOfNeed } from "../needs/need-item.tsx";
import { hrefOf } from "../routing/route.ts";
import { openTerminalOf, troubleOf } from "../states/activity.ts";
import { ReleaseButton } from "../states/remedies.tsx";
import { SessionState, titleOf } from "../states/session-state.tsx";
import { words } from "../words/language.ts";
import { PrBadge } from "./pr-badge.tsx";

interface SessionRowProps {
  session: Schemas["Session"];
  href: string;
  isOpen: boolean;
}

/** Because it reads signals, Preact skips it for as long as its props stay the same. */
export function SessionRow({ session, href, isOpen }: SessionRowProps): VNode {
  const needs = needsBySession.value.get(session.sessionId) ?? [];
  const oneOfEachKind = [...new Map(needs.map((item) => [item.kind, item])).values()];
  const trouble = troubleOf(session);
  return (
    <li class="row session-row">
      <a class="row-link" href={href} title={session.title} aria-current={isOpen && "page"}>
        {titleOf(session)}
      </a>
      <span class="row-needs">
        {oneOfEachKind.map((item) => (
          <NeedTag key={item.kind} item={item} />
        ))}
      </span>
      <span class="row-facts">
        <SessionState session={session} />
        <AgentName session={session} />
        {session.branch && <Branch name={session.branch} />}
      </span>
      <span class="row-pr">
        <PrBadge prs={session.prs} />
      </span>
      <RelativeTime at={session.updatedAt} />
      {trouble && (
        <div class="buttons row-trouble">
          <span lang="en">{trouble}</span>
          <ReleaseButton session={session} />
        </div>
      )}
    </li>
  );
}

/** Every worktree's branch starts alike, so that part is what goes where room is short. */
function Branch({ name }: { name: string }): VNode {
  const [prefix = ""] = /^worktree-/.exec(name) ?? [];
  return (
    <span class="row-branch" title={name}>
      <Icon name="branch" />
      <span class="clipped">
        <span class="branch-prefix">{prefix}</span>
        {name.slice(prefix.length)}
      </span>
    </span>
  );
}

function AgentName({ session }: { session: Schemas["Session"] }): VNode {
  const terminal = openTerminalOf(session);
  return (
    <span class="row-agent">
      {terminal && (
        <Icon name="terminal" label={words.value.sessions.inTerminal(terminal.program)} />
      )}
      <span class="clipped">{session.agent}</span>
    </span>
  );
}

function NeedTag({ item: { kind, cause, prUrls } }: { item: Schemas["AttentionItem"] }): VNode {
  // The row itself leads to the request.
  if (kind === "permission") return <Tag tone="warn">{labelOfNeed(kind)}</Tag>;
  const isOfPr = kind === "dead" || kind === "paused";
  const href = hrefOf(isOfPr ? { view: "prs", url: prUrls[0] } : { view: "needs" });
  return (
    <a class={`tag ${toneOfNeed(kind)}`} title={cause} href={href}>
      {labelOfNeed(kind)}
    </a>
  );
}

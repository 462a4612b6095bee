import type { Schemas } from "@homeward/sdk";
import type { VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { RelativeTime } from "../controls/relative-time.tsx";
import { Tag } from "../controls/tag.tsx";
import { watchedByUrl } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { type Need, needsOf } from "../states/needs.ts";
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
  return (
    <li class="row session-row">
      <a class="row-link" href={href} title={session.title} aria-current={isOpen && "page"}>
        {titleOf(session)}
      </a>
      <span class="row-needs">
        {needsOf(session, watchedByUrl.value).map((need, index) => (
          <NeedTag key={index} need={need} />
        ))}
      </span>
      <span class="row-facts">
        <SessionState session={session} />
        <span class="row-agent clipped">{session.agent}</span>
        {session.branch && <Branch name={session.branch} />}
      </span>
      <span class="row-pr">
        <PrBadge prs={session.prs} />
      </span>
      <RelativeTime at={session.updatedAt} />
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

function NeedTag({ need }: { need: Need }): VNode {
  const { sessions, prs } = words.value;
  if (need.kind === "permission") {
    return (
      <Tag tone="warn">
        <Icon name="shield" />
        {sessions.permission}
      </Tag>
    );
  }
  const isDead = need.kind === "dead";
  return (
    <a class={isDead ? "tag bad" : "tag warn"} href={hrefOf({ view: "prs", url: need.pr.url })}>
      <Icon name={isDead ? "alert" : "pause"} />
      {isDead ? prs.dead(need.pr.deadEvents) : prs.paused}
    </a>
  );
}

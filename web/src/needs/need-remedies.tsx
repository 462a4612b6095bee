import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { Icon } from "../controls/icon.tsx";
import { client } from "../daemon/client.ts";
import { findPr, sessionsById } from "../daemon/overview.ts";
import { hrefOf } from "../routing/route.ts";
import { numberOf } from "../states/pr-standing.ts";
import { FreshButton, PauseButton, ReleaseButton, SenderButtons } from "../states/remedies.tsx";
import { words } from "../words/language.ts";

const WAITS_FOR_AGENT = ["usage_limit", "model_unavailable", "agent_logged_out", "session_lost"];
const MOST_EVENTS = 1000;

type WatchedPr = Schemas["WatchedPr"];

interface NeedRemediesProps {
  item: Schemas["AttentionItem"];
  session: Schemas["Session"] | undefined;
}

/** The part of an item's remedy that the page can carry out. */
export function NeedRemedies({ item, session }: NeedRemediesProps): VNode | null {
  const { kind, sender, channel, events } = item;
  const prs = item.prUrls.flatMap((url) => findPr.value(url) ?? []);
  const [pr] = prs;
  if (sender && channel) return <SenderButtons sender={sender} channel={channel} state="waiting" />;
  if (kind === "paused" && pr?.paused) return <PauseButton pr={pr} />;
  if (kind === "dead" && pr) return <ReplayButton pr={pr} />;
  if (kind === "unreadable" && pr) return <UnbindButton pr={pr} />;
  if (kind === "held" && session) return <ReleaseButton session={session} />;
  if (kind === "agent" && session?.hold?.cause === "lost_history")
    return <FreshButton session={session} />;
  if (kind === "agent" && events && pr) return <TryNowButton prs={prs} />;
  if (kind !== "permission" || session === undefined) return null;
  return (
    <a class="button" href={hrefOf({ view: "sessions", sessionId: session.sessionId })}>
      {words.value.remedies.answer}
    </a>
  );
}

function ReplayButton({ pr }: { pr: WatchedPr }): VNode {
  const body = { pr: pr.url };
  return (
    <ActionButton action={() => unwrap(client().POST("/channels/replay", { body }))}>
      <Icon name="replay" />
      {words.value.remedies.replayPr(numberOf(pr))}
    </ActionButton>
  );
}

/** It names the events, since a replay of their pull requests would send the dead ones again too. */
function TryNowButton({ prs }: { prs: WatchedPr[] }): VNode {
  const [first, ...others] = prs.map(numberOf);

  async function tryNow(): Promise<void> {
    for (const { url } of prs) {
      const params = { query: { pr: url, state: "waiting", limit: MOST_EVENTS } } as const;
      const { events } = await unwrap(client().GET("/channels/events", { params }));
      const eventIds = events
        .filter(({ reason }) => WAITS_FOR_AGENT.includes(reason))
        .map(({ id }) => id);
      if (eventIds.length > 0)
        await unwrap(client().POST("/channels/replay", { body: { eventIds } }));
    }
  }

  return (
    <ActionButton action={tryNow}>
      <Icon name="replay" />
      {words.value.remedies.tryNow(others.length > 0 ? `${first} +${others.length}` : `${first}`)}
    </ActionButton>
  );
}

function UnbindButton({ pr }: { pr: WatchedPr }): VNode {
  async function unbind(): Promise<void> {
    for (const id of pr.sessionIds) {
      const bound = sessionsById.value.get(id)?.prs ?? [];
      for (const { url } of bound.filter((each) => pr.boundUrls.includes(each.url))) {
        const request = { params: { path: { id } }, body: { url } };
        await unwrap(client().POST("/session/{id}/unbind", request));
      }
    }
  }

  return <ActionButton action={unbind}>{words.value.remedies.unbind(numberOf(pr))}</ActionButton>;
}

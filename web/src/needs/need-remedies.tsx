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
  if (kind === "dead" && pr) return <ReplayButton prs={prs} verb="replayPr" />;
  if (kind === "unreadable" && pr) return <UnbindButton pr={pr} />;
  if (kind === "held" && session) return <ReleaseButton session={session} />;
  if (kind === "agent" && session) return <FreshButton session={session} />;
  if (kind === "agent" && events && pr) return <ReplayButton prs={prs} verb="tryNow" />;
  if (kind !== "permission" || session === undefined) return null;
  return (
    <a class="button" href={hrefOf({ view: "sessions", sessionId: session.sessionId })}>
      {words.value.remedies.answer}
    </a>
  );
}

/** Each event that waits for its agent is tried, so one that is dead on the same pull request is too. */
function ReplayButton({ prs, verb }: { prs: WatchedPr[]; verb: "replayPr" | "tryNow" }): VNode {
  const [first, ...others] = prs.map(numberOf);

  async function replay(): Promise<void> {
    for (const { url } of prs)
      await unwrap(client().POST("/channels/replay", { body: { pr: url } }));
  }

  return (
    <ActionButton action={replay}>
      <Icon name="replay" />
      {words.value.remedies[verb](others.length > 0 ? `${first} +${others.length}` : `${first}`)}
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

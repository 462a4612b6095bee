import { type Schemas, unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { ActionButton } from "../controls/action-button.tsx";
import { Icon } from "../controls/icon.tsx";
import { client } from "../daemon/client.ts";
import { words } from "../words/language.ts";
import { numberOf } from "./pr-standing.ts";
import { titleOf } from "./session-state.tsx";

type Session = Schemas["Session"];

interface SenderProps {
  sender: string;
  channel: string;
  state: Schemas["SenderList"]["senders"][number]["state"];
  onChange?: () => Promise<void>;
}

export function SenderButtons({ sender, channel, state, onChange }: SenderProps): VNode {
  const text = words.value.remedies;

  async function decide(path: "/channels/allow" | "/channels/deny"): Promise<void> {
    await unwrap(client().POST(path, { body: { sender, channel } }));
    await onChange?.();
  }

  return (
    <>
      {state !== "allowed" && (
        <ActionButton action={() => decide("/channels/allow")}>{text.allow(sender)}</ActionButton>
      )}
      {state !== "denied" && (
        <ActionButton action={() => decide("/channels/deny")}>
          {state === "allowed" ? text.revoke(sender) : text.refuse(sender)}
        </ActionButton>
      )}
    </>
  );
}

export function PauseButton({ pr }: { pr: Schemas["WatchedPr"] }): VNode {
  const verb = pr.paused ? "resume" : "pause";
  return (
    <ActionButton
      action={() => unwrap(client().POST(`/channels/${verb}`, { body: { pr: pr.url } }))}
    >
      <Icon name={pr.paused ? "play" : "pause"} />
      {words.value.remedies[verb](numberOf(pr))}
    </ActionButton>
  );
}

/** Nothing, unless its events wait for its checkout to be on their branch. */
export function ReleaseButton({ session }: { session: Session }): VNode | null {
  if (!session.terminal?.offBranch) return null;
  const { release, releaseHint, targeted } = words.value.remedies;
  const params = { path: { id: session.sessionId } };
  return (
    <ActionButton
      title={releaseHint}
      aria-label={targeted(release, titleOf(session))}
      action={() => unwrap(client().POST("/session/{id}/release", { params }))}
    >
      <Icon name="play" />
      {release}
    </ActionButton>
  );
}

/** Nothing, unless its agent has lost the conversation. */
export function FreshButton({ session }: { session: Session }): VNode | null {
  if (session.hold?.cause !== "lost_history") return null;
  const { fresh, targeted } = words.value.remedies;
  const params = { path: { id: session.sessionId } };
  return (
    <ActionButton
      aria-label={targeted(fresh, titleOf(session))}
      action={() => unwrap(client().POST("/session/{id}/fresh", { params }))}
    >
      {fresh}
    </ActionButton>
  );
}

interface WithdrawProps {
  sessionId: string;
  promptId: string;
  /** What the turn is about, for those who cannot see what the button stands beside. */
  about?: string;
  onChange?: () => Promise<void>;
}

export function WithdrawButton({ sessionId, promptId, about, onChange }: WithdrawProps): VNode {
  const text = words.value.remedies;

  async function withdraw(): Promise<void> {
    const request = { params: { path: { id: sessionId } }, body: { promptIds: [promptId] } };
    const { turns } = await unwrap(client().POST("/session/{id}/withdraw", request));
    if (turns.length === 0) throw new Error(text.tooLate);
    await onChange?.();
  }

  return (
    <ActionButton
      action={withdraw}
      aria-label={about ? text.targeted(text.withdraw, about) : text.withdraw}
    >
      <Icon name="cross" />
      {text.withdraw}
    </ActionButton>
  );
}

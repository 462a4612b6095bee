import type { Follower } from "../../bindings/follower.ts";
import { isViewer } from "../api/authors.ts";
import type { GitHubChannelParts } from "../channel-parts.ts";
import { type Said, wordsOf } from "../event-content.ts";
import type { InboxEvent, Reason } from "../inbox/event.ts";
import type { Subject } from "../observation.ts";
import { askAuthorship } from "./authorship.ts";
import { conclude, setBack } from "./outcomes.ts";

/**
 * The events whose words may reach an agent: a bound session's, or with none the public lane's.
 * Each of the others is left with the reason why not.
 */
export async function screen(
  parts: GitHubChannelParts,
  subject: Subject,
  events: InboxEvent<Said>[],
  to: Follower | undefined,
): Promise<InboxEvent<Said>[]> {
  const heard: InboxEvent<Said>[] = [];
  for (const event of events) {
    const objection = await objectTo(parts, subject, event, to);
    if (objection === undefined) heard.push(event);
    else if (objection !== "unreachable") conclude(parts, [event], { reason: objection });
    else
      setBack(parts, [event], "backpressure", {
        reason: "session_unavailable",
        sessionId: to?.sessionId,
      });
  }
  return heard;
}

async function objectTo(
  parts: GitHubChannelParts,
  subject: Subject,
  event: InboxEvent<Said>,
  to: Follower | undefined,
): Promise<Reason | "unreachable" | undefined> {
  const { author } = wordsOf(event.content);
  const viewer = await parts.api.viewer();
  if (!viewer.ok) return "sender_unchecked";
  if (isViewer(author, viewer.value)) {
    const authorship = to ? await askAuthorship(parts, event, to.daemon) : "own_login";
    return authorship === "person" ? undefined : authorship;
  }
  switch (await parts.gate.hearSender(author, subject, to ? "private" : "public")) {
    case "allowed":
      return undefined;
    case "refused":
      return author.isBot ? "bot_not_allowed" : "sender_refused";
    case "unapproved":
      return "sender_unapproved";
    case "unchecked":
      return "sender_unchecked";
  }
}

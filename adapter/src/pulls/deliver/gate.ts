import type { ChannelContext } from "../../channels/channel.ts";
import type { SenderVerdict } from "../../channels/senders.ts";
import { createApprovals, judgeSender, senderKey } from "../../channels/senders.ts";
import type { PullConfig } from "../config.ts";
import type { Forge } from "../forge/forge.ts";
import { isViewer } from "../forge/forge.ts";
import type { Author, Subject } from "../forge/observation.ts";
import { createMayPush } from "./permissions.ts";

export type Path = "private" | "public";

/** `unchecked`: the forge did not answer, and is asked again next time. */
export type GateVerdict = SenderVerdict | "unchecked";

export interface Gate {
  /** Our own login, once the forge has told it. */
  viewer(): string | undefined;
  /** Whether the author's words may reach an agent. */
  hear(author: Author, subject: Subject, path: Path): Promise<GateVerdict>;
  /** The same for an event's own author, who is listed in `status` while they wait. */
  hearSender(author: Author, subject: Subject, path: Path): Promise<GateVerdict>;
}

export function createGate(
  context: ChannelContext,
  config: Pick<PullConfig, "allowedUsers" | "allowedBots" | "senderPolicy">,
  forge: Pick<Forge, "botName" | "canWrite" | "writers">,
  viewer: Gate["viewer"],
): Gate {
  const { botName = senderKey } = forge;
  const approvals = createApprovals(context);
  const mayPush = createMayPush(forge, context.clock);
  const users = new Set(config.allowedUsers.map(senderKey));
  const bots = new Set(config.allowedBots.map(botName));

  async function hear(author: Author, subject: Subject, path: Path): Promise<GateVerdict> {
    if (isViewer(author, viewer())) return "allowed";
    if (approvals.isDenied(author.login)) return "refused";
    if (author.isBot) return bots.has(botName(author.login)) ? "allowed" : "refused";

    const listed = users.has(senderKey(author.login)) || approvals.isApproved(author.login);
    if (!listed && viewer() === undefined) return "unchecked";
    // A bound session works in the user's checkout with the user's credentials: never for anyone.
    const policy =
      config.senderPolicy === "open" && path === "private" ? "writers" : config.senderPolicy;
    if (listed || policy !== "writers") return judgeSender(policy, { listed });
    const answer = await mayPush(subject, author.login);
    if (!answer.ok && answer.cause !== "forbidden") return "unchecked";
    return judgeSender(policy, { listed, canWrite: answer.ok ? answer.value : undefined });
  }

  async function hearSender(author: Author, subject: Subject, path: Path): Promise<GateVerdict> {
    const verdict = await hear(author, subject, path);
    const sender = author.login;
    if (verdict === "unapproved" && approvals.request(sender)) {
      context.log.warn({ sender }, "A sender waits to be heard. Run: homeward allow LOGIN");
    }
    if (verdict === "allowed" || verdict === "refused") approvals.withdraw(sender);
    return verdict;
  }

  return { viewer, hear, hearSender };
}

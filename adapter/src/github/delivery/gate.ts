import { MINUTE_MS } from "@homeward/base";
import type { ChannelContext } from "../../channel-context.ts";
import { createApprovals } from "../../core/approvals.ts";
import { judgeSender, type SenderVerdict, senderKey } from "../../core/sender-gate.ts";
import { botName, isViewer } from "../api/authors.ts";
import type { GitHubConfig } from "../config.ts";
import type { Author, GitHubApi, Subject } from "../observation.ts";

/** Access that is granted or taken away counts within this time. */
const PERMISSION_LIFE_MS = 5 * MINUTE_MS;

export type Path = "private" | "public";

/** `unchecked`: GitHub did not answer, and is asked again next time. */
export type Hearing = SenderVerdict | "unchecked";

export interface Gate {
  /** Whether the author's words may reach an agent. */
  hear(author: Author, subject: Subject, path: Path): Promise<Hearing>;
  /** The same for an event's own author, who is listed in `status` while they wait. */
  hearSender(author: Author, subject: Subject, path: Path): Promise<Hearing>;
}

export function createGate(context: ChannelContext, config: GitHubConfig, api: GitHubApi): Gate {
  const { clock, log } = context;
  const approvals = createApprovals(context);
  const users = new Set(config.allowedUsers.map(senderKey));
  const bots = new Set(config.allowedBots.map(botName));
  const permissions = new Map<string, { canWrite: boolean | undefined; atMs: number }>();

  async function permission(
    repository: string,
    login: string,
  ): Promise<{ canWrite: boolean | undefined } | undefined> {
    for (const [key, { atMs }] of permissions) {
      if (Math.abs(clock.now() - atMs) > PERMISSION_LIFE_MS) permissions.delete(key);
    }
    const key = `${repository} ${login}`;
    if (permissions.has(key)) return permissions.get(key);
    const answer = await api.canWrite(repository, login);
    if (!answer.ok && answer.cause !== "forbidden") return undefined;
    permissions.set(key, { canWrite: answer.ok ? answer.value : undefined, atMs: clock.now() });
    return permissions.get(key);
  }

  async function hear(author: Author, subject: Subject, path: Path): Promise<Hearing> {
    const viewer = await api.viewer();
    if (viewer.ok && isViewer(author, viewer.value)) return "allowed";
    if (author.isBot) return bots.has(botName(author.login)) ? "allowed" : "refused";

    const listed = users.has(senderKey(author.login)) || approvals.isApproved(author.login);
    if (!listed && !viewer.ok) return "unchecked";
    // A bound session works in the user's checkout with the user's credentials: never for anyone.
    const policy =
      config.senderPolicy === "open" && path === "private" ? "writers" : config.senderPolicy;
    if (listed || policy !== "writers") return judgeSender(policy, { listed });
    const known = await permission(subject.repository, author.login);
    return known ? judgeSender(policy, { listed, canWrite: known.canWrite }) : "unchecked";
  }

  async function hearSender(author: Author, subject: Subject, path: Path): Promise<Hearing> {
    const hearing = await hear(author, subject, path);
    if (hearing === "unapproved" && approvals.request(author.login)) {
      log.warn({ sender: author.login }, "A sender waits to be heard. Run: homeward allow LOGIN");
    }
    if (hearing === "allowed" || hearing === "refused") approvals.withdraw(author.login);
    return hearing;
  }

  return { hear, hearSender };
}

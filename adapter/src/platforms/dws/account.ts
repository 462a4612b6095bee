import { z } from "zod";
import { type Cli, createCli, LOG_IN } from "./cli.ts";
import type { DwsConfig } from "./config.ts";

const OLDEST_VERSION = "1.0.57";

const text = z.string().optional();
const versionSchema = z.object({ version: z.string() });
const profilesSchema = z.object({
  profiles: z.array(z.object({ profile: text, corpId: text, isCurrent: z.boolean().optional() })),
});
const statusSchema = z.object({
  authenticated: z.boolean(),
  openDingTalkId: text,
  user_id: text,
  user_name: text,
});
const contactsSchema = z.array(z.object({ userId: z.string().nullish(), openDingTalkId: text }));

/** The person whom the channel acts as. */
export interface Account {
  profile: string;
  /** The sender of our own messages, which come back to us like any other. */
  openId: string;
  name: string | undefined;
  /** Held to `profile`, whichever one the person switches to later. */
  cli: Cli;
}

/** Throws with the remedy unless dws is there, is new enough and is logged in. */
export async function findAccount({ command, profile: wanted }: DwsConfig): Promise<Account> {
  const unselected = createCli(command);
  const version = (await unselected.run(["version"], versionSchema)).version.replace(/^v/, "");
  if (version.localeCompare(OLDEST_VERSION, "en", { numeric: true }) < 0) {
    throw new Error(`dws is version ${version}. Update it to ${OLDEST_VERSION} or later.`);
  }

  const { profiles } = await unselected.run(["profile", "list"], profilesSchema);
  const [chosen, another] = profiles.filter(({ profile, corpId, isCurrent }) =>
    wanted === undefined ? isCurrent : profile === wanted || corpId === wanted,
  );
  const profile = another ? undefined : (chosen?.profile ?? chosen?.corpId);
  if (profile === undefined) {
    if (wanted === undefined) throw new Error(`dws has no current profile. ${LOG_IN}`);
    throw new Error(`The profile "${wanted}" must match exactly one in "dws profile list".`);
  }

  const cli = createCli(command, profile);
  const status = await cli.run(["auth", "status"], statusSchema);
  if (!status.authenticated) throw new Error(`dws is not logged in as ${profile}. ${LOG_IN}`);
  const openId = status.openDingTalkId || (await searchForSelf(cli, status));
  if (!openId) {
    const risk = "so the channel would answer its own messages";
    throw new Error(`dws does not tell the account's openDingTalkId, ${risk}. ${LOG_IN}`);
  }
  return { profile, openId, name: status.user_name, cli };
}

/** `auth status` may give only a name and another kind of id. */
async function searchForSelf(
  cli: Cli,
  { user_id, user_name }: z.output<typeof statusSchema>,
): Promise<string | undefined> {
  if (!user_id || !user_name) return undefined;
  const people = await cli.run(["contact", "user", "search", "--query", user_name], contactsSchema);
  return people.find(({ userId }) => userId === user_id)?.openDingTalkId;
}

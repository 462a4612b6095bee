import type { ChannelContext } from "../channel-context.ts";

export const GITLAB_TABLE = `
  CREATE TABLE gitlab_starts (channel TEXT PRIMARY KEY, at_ms INTEGER NOT NULL) STRICT;
`;

/** When this channel first looked at GitLab. The first call stores it. */
export function firstStartOf({ database, name, clock }: ChannelContext): number {
  const sql = "SELECT at_ms AS atMs FROM gitlab_starts WHERE channel = ?";
  const stored = database.get<{ atMs: number }>(sql, name)?.atMs;
  const atMs = stored ?? clock.now();
  if (stored === undefined) database.run("INSERT INTO gitlab_starts VALUES (?, ?)", name, atMs);
  return atMs;
}

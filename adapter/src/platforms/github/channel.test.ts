import { DatabaseSync } from "node:sqlite";
import { silentLog } from "@homeward/base";
import { expect, test } from "vitest";
import { createAdapter } from "../../adapter.ts";
import { channelsSchema } from "../platforms.ts";

test("a token of gh's that is rejected is read again, so a new login needs no restart", async () => {
  let ghToken = "revoked";
  const adapter = await createAdapter({
    channels: channelsSchema.parse({
      github: { type: "github", useLocalGh: true, deliverToBoundSessions: true },
    }),
    daemons: [],
    connection: new DatabaseSync(":memory:"),
    clock: { now: () => 0, after: () => () => {} },
    newId: () => crypto.randomUUID(),
    log: silentLog,
    readGhToken: async () => ghToken,
    fetch: async (_, init) =>
      new Headers(init?.headers).get("authorization") === "Bearer fresh"
        ? Response.json({ data: { viewer: { login: "maintainer" } } })
        : Response.json({ message: "Bad credentials" }, { status: 401 }),
  });
  async function statusAfterPoll() {
    await adapter.poll();
    return (await adapter.routes.request("/channels")).json();
  }

  expect(await statusAfterPoll()).toMatchObject({
    channels: [{ problems: [expect.stringContaining("gh auth login")] }],
  });
  ghToken = "fresh";
  expect(await statusAfterPoll()).toMatchObject({
    channels: [{ account: "maintainer", problems: [] }],
  });
});

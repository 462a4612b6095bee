import { DatabaseSync } from "node:sqlite";
import { DAY_MS, MINUTE_MS, migrate, silentLog, systemClock } from "@homeward/base";
import { expect, test } from "vitest";
import { createWaits } from "../../channels/waits.ts";
import { MIGRATIONS } from "../../migrations.ts";
import { connectGitLab } from "./api.ts";
import { gitlabSchema } from "./config.ts";

test.each([
  ["300", 5 * MINUTE_MS],
  ["soon", MINUTE_MS],
  ["1000000000", DAY_MS],
])("a 429 with Retry-After: %s is a wait of %i ms", async (retryAfter, retryAfterMs) => {
  const config = gitlabSchema.parse({ type: "gitlab", token: "t", baseUrl: "http://127.0.0.1" });
  const database = migrate(new DatabaseSync(":memory:"), MIGRATIONS);
  const clock = { ...systemClock, now: () => 0 };
  const api = connectGitLab(config, {
    name: "gitlab",
    daemons: [],
    database,
    clock,
    waits: createWaits("gitlab", database, clock),
    newId: () => "",
    fetch: async () => new Response("", { status: 429, headers: { "Retry-After": retryAfter } }),
    log: silentLog,
  });

  await expect(api.users.showCurrentUser()).rejects.toMatchObject({ retryAfterMs });
});

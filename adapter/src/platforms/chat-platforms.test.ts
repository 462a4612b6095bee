import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { CHAT_SCHEMAS } from "./chat-platforms.ts";

const LIBRARIES = /node_modules\/(grammy|ws|undici|@slack|@wecom|@larksuiteoapi)\//;

/** Prints what is loaded by a forge's channel alone, and then by one more. */
const PROGRAM = `
  import { registerHooks } from "node:module";
  import { DatabaseSync } from "node:sqlite";
  const loaded = [];
  registerHooks({ load: (url, context, next) => (loaded.push(url), next(url, context)) });
  const { silentLog: log, systemClock: clock } = await import("@homeward/base");
  const { channelsSchema, createAdapter } = await import("../index.ts");
  for (const type of ["github", "telegram"]) {
    const channels = channelsSchema.parse({ one: { type, token: "1:a" } });
    const connection = new DatabaseSync(":memory:");
    await createAdapter({ channels, daemons: [], connection, clock, log, fetch });
    console.log(JSON.stringify(loaded.splice(0)));
  }
`;

test("of a chat platform that is not configured, only the config's schema is loaded", async () => {
  const types: string[] = CHAT_SCHEMAS.map(({ shape }) => shape.type.value);
  expect(readdirSync(import.meta.dirname)).toEqual(expect.arrayContaining(types));
  const args = ["--input-type=module", "--eval", PROGRAM];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: import.meta.dirname,
  });

  const code = new RegExp(`/platforms/(${types.join("|")})/(?!config\\.ts)`);
  const owners = (urls: string[]) =>
    new Set(urls.flatMap((url) => (code.exec(url) ?? LIBRARIES.exec(url))?.[1] ?? []));
  const rounds = stdout.trim().split("\n");
  expect(rounds.map((line) => owners(JSON.parse(line)))).toEqual([
    new Set(),
    new Set(["telegram", "grammy"]),
  ]);
});

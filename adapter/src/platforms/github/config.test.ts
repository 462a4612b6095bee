import { expect, test } from "vitest";
import { githubSchema } from "./config.ts";

function faultyKeys(config: object) {
  const { error } = githubSchema.safeParse({ type: "github", ...config });
  return error?.issues.map(({ path }) => path.join(".")) ?? [];
}

test("nothing is delivered, watched or posted unless it is asked for", () => {
  expect(githubSchema.parse({ type: "github" })).toMatchObject({
    deliverToBoundSessions: false,
    prWatchEvents: [],
    publicReplies: false,
    rerunFailed: "never",
    senderPolicy: "writers",
  });
});

test("watch events need private delivery", () => {
  expect(faultyKeys({ prWatchEvents: ["ci_failure"] })).toEqual(["prWatchEvents"]);
});

test("only a server of one's own may be polled more often than every ten seconds", () => {
  expect(faultyKeys({ pollInterval: 9999 })).toEqual(["pollInterval"]);
  expect(faultyKeys({ pollInterval: 60, baseUrl: "https://API.acme.ghe.com" })).toEqual([
    "pollInterval",
  ]);
  expect(faultyKeys({ pollInterval: 60, baseUrl: "http://127.0.0.1:9/api/v3" })).toEqual([]);
});

test("re-runs need failures to be watched, and instructions must leave a prompt its room", () => {
  expect(faultyKeys({ rerunFailed: "once" })).toEqual(["rerunFailed"]);
  expect(faultyKeys({ wakeInstructions: "x".repeat(2001) })).toEqual(["wakeInstructions"]);
});

test("a webhook port needs a secret", () => {
  expect(faultyKeys({ webhookPort: 8080, webhookSecret: "" })).toEqual(["webhookPort"]);
});

test("a secret that could leak through an error is refused, and is not quoted", () => {
  const config = { type: "github", token: "ghp_se\ncret", baseUrl: "https://me:cret@example.com" };
  expect(faultyKeys(config)).toEqual(["baseUrl", "token"]);
  expect(githubSchema.safeParse(config).error?.message).not.toContain("cret");
});

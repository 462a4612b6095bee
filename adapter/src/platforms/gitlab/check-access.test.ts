import { systemClock } from "@homeward/base";
import { createGitLabStub } from "@homeward/testkit/gitlab-stub";
import { expect, test } from "vitest";
import { checkGitLabAccess } from "./check-access.ts";
import { gitlabSchema } from "./config.ts";

const gitlab = createGitLabStub({ clock: systemClock });
gitlab.state.scopes = ["read_api"];
gitlab.project("acme/tools/widgets");

async function check(settings: object, projects = ["acme/tools/widgets"]) {
  const config = gitlabSchema.parse({
    type: "gitlab",
    baseUrl: gitlab.baseUrl,
    token: gitlab.token,
    ...settings,
  });
  const fetch = (url, init) => gitlab.fetch(new Request(url, init));
  const checks = await checkGitLabAccess(config, projects, { fetch, clock: systemClock });
  return checks.map(({ ability, refusal }) => (refusal ? `no ${ability}` : ability));
}

test("read_api is enough to watch, and a project that is out of reach is named", async () => {
  expect(
    await check({ deliverToBoundSessions: true }, ["acme/tools/widgets", "acme/secret"]),
  ).toEqual([...["sign-in", "merge-requests", "jobs", "members", "no merge-requests"]]);
});

test.each([
  {},
  { deliverToBoundSessions: true, publicReplies: true },
  { deliverToBoundSessions: true, prWatchEvents: ["ci_failure"], rerunFailed: "once" },
])("%o needs the scope api", async (settings) => {
  expect(await check(settings)).toContain("no write");
});

test("a baseUrl that the server's links do not begin with would watch nothing", async () => {
  expect(await check({ deliverToBoundSessions: true, baseUrl: "https://alias.invalid" })).toContain(
    "no links",
  );
});

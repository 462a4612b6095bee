import { expect, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

test("a relay delivers to the daemon that has the follower, and reports one that is down", async () => {
  const laptop = await gitHubUser();
  laptop.configure({ ...laptop.config, channels: {} });
  const near = await scratchHome().serve([], { env: { HOMEWARD_TOKEN: "shared" } });
  const far = await laptop.serve();
  await boundSession(far.client, laptop.pr);

  const hub = scratchHome();
  hub.configure({
    channels: laptop.config.channels,
    daemons: [{ url: far.baseUrl, token: far.token, relayCredential: laptop.relayCredential() }],
  });
  const relay = await hub.listen(
    ["relay", "--daemon", near.baseUrl, "--daemon", `${far.baseUrl}/`],
    {
      env: { HOMEWARD_TOKEN: "shared" },
    },
  );
  laptop.pr.comment("reviewer", "Rename it, please.");
  await expect.poll(() => laptop.promptsWith("Rename it")).toHaveLength(1);
  await expect.poll(async () => (await hub.run(["events"])).stdout).toContain("delivered");
  expect((await hub.run(["status"])).stdout).toContain("Nothing needs you.");
  expect((await fetch(`${relay.baseUrl}/channels`)).status).toBe(401);

  await near.stop();
  await expect.poll(async () => (await hub.run(["status"])).stdout).toContain(near.baseUrl);
  expect((await relay.stop()).code).toBe(0);
});

test.each([
  ["javascript:alert(1)", "--daemon must be a URL that starts with http:// or https://."],
  ["http://127.0.0.1:1/a\tb", "hold no control characters"],
  ["http://user:hunter2@127.0.0.1:1", "must hold no user name or password"],
  ["http://127.0.0.1:1/#token=a", "There is no token for the daemon at http://127.0.0.1:1."],
])("--daemon %j is refused", async (url, message) => {
  const { code, stderr } = await scratchHome().run(["relay", "--daemon", url]);
  expect(stderr).toContain(message);
  expect(code).toBe(2);
});

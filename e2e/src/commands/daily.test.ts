import { mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readLiveOwner } from "@homeward/cli/home/owner.ts";
import { expect, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

async function following(channelSettings = {}, configure = (_user) => {}) {
  const user = await gitHubUser(channelSettings);
  configure(user);
  const daemon = await user.serve();
  const sessionId = await boundSession(daemon.client, user.pr);
  const output = async (...args: string[]) => {
    const { stdout, stderr } = await user.run(args);
    return stdout + stderr;
  };
  const events = async () => (await daemon.client.GET("/channels/events")).data!.events;
  return { ...user, daemon, sessionId, output, events };
}

test("sessions are listed, pruned once they follow nothing, and then the daemon is stopped", async () => {
  const { output, sessionId, daemon, home, root } = await following();
  expect(await output("sessions")).toMatch(
    new RegExp(`${sessionId.slice(0, 8)} +dormant +scripted .* acme/widgets#9517 +Open a PR`),
  );
  expect(await output("sessions", "prune", "--days", "0")).toContain("No session");
  await output("unfollow", "9517");
  expect(await output("sessions", "prune")).toContain("idle for 7 days");
  expect(await output("sessions", "prune", "--days", "0", "--dry-run")).toContain(
    "deletes 1 session",
  );
  expect(await output("sessions", "prune", "--days", "0")).toContain(
    `Deleted session ${sessionId}`,
  );
  expect(JSON.parse(await output("sessions", "--json"))).toEqual({ sessions: [] });

  const cwd = join(realpathSync(root), "other");
  mkdirSync(cwd);
  await daemon.client.POST("/workspaces", { body: { cwd } });
  const other = (await daemon.client.POST("/session", { body: { cwd } })).data!.sessionId;
  expect(await output("workspaces")).toMatch(/other +1 session/);
  expect(await output("workspaces", "--remove", ".")).toContain("is in the config file");
  expect(await output("workspaces", "--remove", cwd)).toContain(`sessions rm ${other}`);
  await output("sessions", "rm", other, "--home", home.folder);
  expect(await output("workspaces", "--remove", cwd)).toContain("no longer a workspace");

  expect(await output("stop")).toContain("has stopped");
  expect(await daemon.ended).toMatchObject({ code: 0 });
  expect(readLiveOwner(home)).toBeUndefined();
  expect(await output("stop")).toContain("is not running");
});

test("a queued comment is withdrawn, and needs nobody afterwards", async () => {
  const { agent, pr, output, events, promptsWith } = await following();
  agent.on("First", { kind: "hold", gate: "first" });
  pr.comment("reviewer", "First.");
  await expect.poll(() => promptsWith("First.")).toHaveLength(1);
  pr.comment("reviewer", "Second.");
  await expect.poll(() => output("queue", "9517")).toMatch(/a channel +\[GitHub\]/);
  expect(await output("sessions", "rm", "9517")).toContain(
    "2 pending turns, so nothing was deleted",
  );

  expect(await output("queue", "9517", "--withdraw")).toContain("Withdrew");
  agent.release("first");

  await expect
    .poll(events)
    .toMatchObject([{ state: "retired", reason: "withdrawn" }, { reason: "turn_ended" }]);
  expect(promptsWith("Second.")).toEqual([]);
});

test("a waiting sender is refused, and an allowed one revoked", async () => {
  const { pr, output, events } = await following({ senderPolicy: "pairing" });
  pr.comment("outsider", "One.");
  await expect.poll(() => output("allow")).toMatch(/outsider +github +waiting/);
  expect(await output("deny", "@Outsider")).toContain("outsider is not heard on github");
  await expect.poll(events).toMatchObject([{ reason: "sender_refused" }]);

  await output("allow", "outsider");
  pr.comment("outsider", "Two.");
  await expect.poll(events).toMatchObject([{ reason: "turn_ended" }, {}]);

  await output("deny", "outsider");
  pr.comment("outsider", "Three.");
  await expect.poll(events).toMatchObject([{ reason: "sender_refused" }, {}, {}]);
  expect(await output("allow")).toMatch(/outsider +github +denied/);
  expect(await output("events")).toContain("Its author was denied");
});

test("open runs the agent's own program on the conversation, and events wait until it is quit", async () => {
  const user = await following({}, ({ root, config, configure }) => {
    const script = `#!/bin/sh\necho "$PWD $*" > '${root}/called'\necho ready\nread line\nexit 3\n`;
    writeFileSync(join(root, "gemini"), script, { mode: 0o755 });
    const env = { PATH: `${root}:${process.env.PATH}` };
    configure({ ...config, agents: { gemini: { ...config.agents.scripted, env } } });
  });
  const opened = user.start(["open", "9517"], { cwd: user.root });
  await opened.waitFor(/wait until you quit it.\nready/);
  expect(readFileSync(join(user.root, "called"), "utf8")).toBe(
    `${realpathSync(user.workspace)} --resume ${user.agent.prompts()[0]!.sessionId}\n`,
  );
  expect(await user.output("open", "9517")).toContain("open in a terminal already");
  expect(await user.output("sessions", "rm", "9517")).toContain("terminal, so nothing was deleted");

  user.pr.comment("reviewer", "Hello.");
  await afterPoll(user.daemon.client);
  expect(user.promptsWith("Hello.")).toEqual([]);

  opened.child.stdin!.end("\n");
  expect(await opened.ended).toMatchObject({ code: 3 });
  await expect.poll(() => user.promptsWith("Hello.")).toHaveLength(1);
});

test("a command about sessions says that a relay has none, and stop ends the relay", async () => {
  const daemon = await (await gitHubUser()).serve();
  const user = scratchHome({ HOMEWARD_TOKEN: daemon.token });
  user.configure({});
  const relay = await user.listen(["relay", "--daemon", daemon.baseUrl]);

  expect((await user.run(["sessions"])).stderr).toContain("relay, which hosts no sessions");
  expect((await user.run(["stop"])).stdout).toContain("has stopped");
  expect((await relay.ended).code).toBe(0);
});

test("one repository and number on two hosts are not taken for one pull request", async () => {
  const { daemon, pr, output } = await following();
  const url = "https://git.example/acme/widgets/pulls/9517";
  await boundSession(daemon.client, { number: 9517, url });

  expect(await output("unfollow", "acme/widgets#9517")).toContain(`could be ${url} or ${pr.url}.`);
});

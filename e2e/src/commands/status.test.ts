import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, get } from "node:http";
import { DatabaseSync } from "node:sqlite";
import { unwrap } from "@homeward/sdk";
import { expect, onTestFinished, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";

test("status shows the poll, the quota and each pull request, with outside text defused", async () => {
  const user = await gitHubUser();
  const title = "Fix \u001b]0;owned\u0007\u001b[2Jthe\nbuild\u009b";
  const pr = user.github.repository().openPull({ number: 7, title });
  const { client, baseUrl, token } = await user.serve();
  const sessionId = await boundSession(client, pr);
  await afterPoll(client);

  const { code, stdout } = await user.run(["status"]);
  expect(code).toBe(0);
  expect(stdout).toContain("Sessions: 0 live, 1 dormant, 0 archived.");
  expect(stdout).toMatch(/Channel github, as maintainer: last good poll .*\n {2}\w+ quota: \d+ of/);
  expect(stdout).toMatch(
    new RegExp(`acme/widgets#7 +open +none +${sessionId} +0 +0 +Fix the build`),
  );
  expect(stdout).toContain("Nothing needs you.");
  expect(stdout.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);

  const json = (await user.run(["status", "--json"])).stdout;
  expect(JSON.parse(json)).toMatchObject({
    url: baseUrl,
    sessions: [{ sessionId }],
    prs: [{ number: 7, title, sessionIds: [sessionId] }],
  });
  for (const secret of [token, user.github.token]) expect(stdout + json).not.toContain(secret);
});

test("a token that GitHub or the daemon rejects is named as the cause", async () => {
  const user = await gitHubUser();
  user.github.revokeToken(user.github.token);
  const { client } = await user.serve();
  await boundSession(client, user.pr);

  await expect
    .poll(async () => (await user.run(["status"])).stdout)
    .toMatch(/^Needs you: 1 item.*\n- \[\w+\] github: .*token/);
  expect(await user.run(["status"], { env: { HOMEWARD_TOKEN: "stale" } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("rejected the token in HOMEWARD_TOKEN"),
  });
});

test("a token that is not set, and a workspace that cannot be read, are each told once", async () => {
  const user = await gitHubUser();
  const { github } = user.config.channels;
  const channels = { github, second: { ...github, token: "$UNSET_TOKEN" } };
  user.configure({ ...user.config, channels });
  const { client } = await user.serve();
  rmSync(user.workspace, { recursive: true });
  await expect
    .poll(async () => (await unwrap(client.GET("/channels"))).channels.map((one) => one.problems))
    .toEqual([
      [expect.stringContaining("cannot be read")],
      expect.arrayContaining([expect.stringContaining("token")]),
    ]);

  const { stdout } = await user.run(["status"], { cwd: user.root });
  expect(stdout.match(/^- .*/gm)).toEqual([
    expect.stringContaining(`${user.workspace} cannot be read`),
    expect.stringContaining("$UNSET_TOKEN"),
  ]);
  const dismissed = await user.run(["dismiss", "--all"], { cwd: user.root });
  expect(dismissed.stdout).toBe("Dismissed. Nothing else needs you.\n");
});

test("a daemon that was killed reads as not running", async () => {
  const user = await gitHubUser();
  await (await user.serve()).stop("SIGKILL");
  expect(await user.run(["status"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Homeward is not running in ${user.home.folder}.`),
  });
});

test("a daemon that is frozen is called so, and afterwards answers on a connection that was kept", async () => {
  const user = await gitHubUser();
  const { child, baseUrl } = await user.serve();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const ask = () =>
    once(get(`${baseUrl}/health`, { agent }), "response").then(
      ([response]) => response.resume().statusCode,
      (error) => error.code,
    );
  const usual = await ask();
  child.kill("SIGSTOP");
  const waiting = ask();
  const result = await user.run(["status"]).finally(() => child.kill("SIGCONT"));
  expect(result).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/did not answer .* within 10 s/),
  });
  expect(await waiting).toBe(usual);
});

function damageTable(path: string, table: string) {
  const database = new DatabaseSync(path);
  const { page, size } = database
    .prepare(
      "SELECT rootpage AS page, page_size AS size FROM sqlite_schema, pragma_page_size WHERE name = ?",
    )
    .get(table) as { page: number; size: number };
  database.close();
  writeFileSync(path, readFileSync(path).fill(0xff, (page - 1) * size, page * size));
}

test("a daemon whose database is too damaged to list its channels can still be stopped", async () => {
  const user = await gitHubUser();
  const first = await user.serve();
  await boundSession(first.client, user.pr);
  await afterPoll(first.client);
  await first.stop();
  damageTable(user.home.adapterDatabase, "subjects");

  const { client, ended } = await user.serve();
  expect((await client.GET("/channels")).response.ok).toBe(false);
  expect((await user.run(["stop"])).stdout).toContain("has stopped");
  await ended;
});

test("a damaged page that fails every delivery is on the list, and cannot be dismissed", async () => {
  const user = await gitHubUser();
  const first = await user.serve();
  await boundSession(first.client, user.pr);
  await afterPoll(first.client);
  await first.stop();
  damageTable(user.home.daemonDatabase, "idempotency_keys");

  const { client } = await user.serve();
  user.pr.comment("reviewer", "Hello.");
  await expect
    .poll(async () => (await unwrap(client.GET("/channels/attention"))).items)
    .not.toEqual([]);
  const { stdout } = await user.run(["status"]);
  const [, id] = /^- \[(\w+)\] daemon.db is damaged.*\n.*backup/m.exec(stdout)!;
  expect(await user.run(["dismiss", id!])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("stays until its cause is gone"),
  });
});

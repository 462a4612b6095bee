import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";

test("the daemon writes a long review into the workspace, and sends parts where it cannot", async () => {
  const user = await gitHubUser();
  const { client } = await user.serve();
  const params = { path: { id: await boundSession(client, user.pr) } };
  const write = (text: string) => client.POST("/session/{id}/files", { params, body: { text } });
  const body = "It is so.\n".repeat(3000);

  user.pr.review("reviewer", { body: `${body}The first ends.` });
  await expect.poll(() => user.promptsWith("in the file")).toHaveLength(1);
  const path = /in the file (\S+)/.exec(user.promptsWith("in the file")[0]!.text)![1]!;
  expect(dirname(path)).toBe(`${user.workspace}/.homeward-untrusted`);
  expect(readFileSync(path, "utf8")).toContain("The first ends.");
  expect((await write("x".repeat(4_000_000))).response.status).toBe(200);

  rmSync(dirname(path), { recursive: true });
  writeFileSync(dirname(path), "In the way.");
  user.pr.review("reviewer", { body: `${body}The second ends.` });
  await expect.poll(() => user.promptsWith("The second ends.")).toHaveLength(1);
  expect(user.promptsWith("Part 1 of 2")).toHaveLength(1);
  expect((await write("A log.")).error).toMatchObject({ code: "file_not_written" });
  expect((await write("x".repeat(4_200_000))).response.status).toBe(413);
});

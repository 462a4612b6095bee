import { HOUR_MS, SECOND_MS } from "@homeward/base";
import { settle } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { createMemoryMachine } from "../machine/memory-machine.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

/** A turn has made the branch `fix` and ended, and git has not answered yet. */
async function endedWhileGitHangs() {
  const machine = createMemoryMachine();
  const answer = Promise.withResolvers<string>();
  machine.git.branch = async () => "main";
  const daemon = await startDaemon({ machine });
  const session = await daemon.createSession();
  await session.bind(1);
  const admitted = await session.prompt("Fix it on a branch, and hold.");
  machine.git.branch = async () => "fix";
  machine.git.head = () => answer.promise;
  daemon.agents.lastTurn().end();
  await settle();
  const row = async () => (await daemon.snapshot()).bindings[0];
  return { machine, daemon, session, admitted, answer, row };
}

test("a turn's end is stored before git is asked, and the session is busy until git answers", async () => {
  const { daemon, session, admitted, answer, row } = await endedWhileGitHangs();
  expect((await session.turn(admitted)).state).toBe("completed");
  expect(await row()).toMatchObject({ busy: true });

  answer.resolve("4f1c2ab");
  await settle();

  expect(await row()).toMatchObject({ busy: false, head: "4f1c2ab" });
  expect(daemon.agents.turns).toHaveLength(1);
});

test("after a crash in between, git is asked again and the turn is not sent again", async () => {
  const { machine, daemon, session, row } = await endedWhileGitHangs();
  machine.git.head = async () => "4f1c2ab";
  await daemon.crash();

  expect(await row()).toMatchObject({ busy: false, head: "4f1c2ab" });
  expect(await session.describe()).toMatchObject({ branch: "fix", state: "dormant" });
  expect(daemon.agents.turns).toHaveLength(1);
});

test("a branch that a person moved to while the daemon was down is not taken for the session's", async () => {
  const { machine, daemon, session, row } = await endedWhileGitHangs();
  const switchedAt = daemon.clock.now() + 30 * SECOND_MS;
  daemon.clock.jump(HOUR_MS);
  machine.git.branch = async () => "other";
  machine.git.head = async () => "0ther00";
  machine.git.switches = async () => [{ at: switchedAt, from: "fix" }];
  await daemon.crash();

  expect((await row()).head).toBeUndefined();
  expect(await session.describe()).toMatchObject({
    branch: "fix",
    busyReason: expect.stringContaining("is on other"),
  });
});

import { test } from "vitest";
import { atCommit, bind, comment, play, poll, terminal, trap } from "./story.fixture.ts";

test("a failed look at a pull request is no problem once nobody follows it", async () => {
  for (const skip of [0, 1, 2, 3, 4]) {
    const fullDisk = atCommit("adapter", skip, "fail");
    await play({}, [bind(0), fullDisk, poll, { do: "archive", session: 0 }]);
  }
});

test("a permission that is first asked for while the list is read need not be on it", async () => {
  const asks = { ...comment, addressed: true, turn: "ask" };
  const other = [bind(2, 1), { ...comment, subject: 1, addressed: true }];
  const crash = [trap("prompt", "daemon-dies-before"), { do: "switch" }, poll];
  const last = { ...comment, author: "outsider" };
  const steps = [bind(1), asks, poll, ...other, { do: "type", session: 1 }, ...crash, last];
  await play({ lanes: "both" }, steps);
});

test("a daemon that dies while the list is read need not be on it, and its request may be", async () => {
  const asks = [bind(1, 1), { ...comment, subject: 1, turn: "ask" }];
  const bot = { ...comment, author: "helper[bot]", addressed: true };
  const busy = [{ do: "hold", session: 0 }, poll, bot, { do: "push", pull: 0 }, bind(0), poll];
  const opened = [terminal("open-claude"), terminal("wake-limit"), comment, poll];
  const crash = atCommit("daemon", 6, "crash-before");
  const steps = [...busy, ...opened, crash, terminal("type")];
  await play({ profile: "sessions" }, steps);
  await play({ profile: "sessions", lanes: "both" }, [...asks, ...steps]);
});

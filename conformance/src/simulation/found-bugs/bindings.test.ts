import { expect, test } from "vitest";
import { bind, comment, play, poll, trap } from "./story.fixture.ts";

test("a poll whose snapshot is lost has not shown a binding that only a webhook's look saw", async () => {
  const looked = [bind(0), comment, { ...comment, subject: 1 }, { do: "webhook", age: 0 }];
  const lost = [trap("snapshot", "request-lost"), poll];
  const timeline = await play({}, [bind(1, 1), poll, ...looked, ...lost, bind(0)]);
  expect(timeline).not.toContain("(comment on #1)");
});

test("an old name that comes back undated counts only once GitHub has explained it again", async () => {
  const archive = { do: "archive", session: 0 };
  const back = [{ do: "rename" }, bind(1), archive, poll, archive, { do: "type", session: 0 }];
  const steps = [bind(0), poll, ...back, comment, trap("query", "request-lost"), poll];
  expect(await play({ profile: "sessions" }, steps)).toContain("to session 1: 202");
});

test("a name that was out of reach sends nothing public once GitHub cannot be asked about it", async () => {
  const hidden = [bind(0), { do: "rename" }, { do: "access" }, poll, { do: "access" }];
  const mention = [{ ...comment, addressed: true }, trap("query", "request-lost"), poll];
  expect(await play({ lanes: "both" }, [...hidden, ...mention])).toContain("to session 0: 202");
});

test("news begins with the earliest of the names that are explained together", async () => {
  // The second name sorts before the first.
  const first = [{ do: "move-base" }, { do: "rename" }, bind(0), { do: "access" }, poll];
  const steps = [...first, comment, poll, { do: "rename" }, bind(1)];
  expect(await play({ profile: "sessions" }, steps)).toContain("is delivered");
});

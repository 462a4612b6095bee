import { expect, test } from "vitest";
import { alternate } from "./alternate.ts";

async function contest(rounds: number, warmUp: number) {
  const turns: string[] = [];
  const contestant = (name: string) => async () => turns.push(name);
  const contestants = { a: contestant("a"), b: contestant("b"), c: contestant("c") };
  return { samples: await alternate({ rounds, warmUp, pauseMs: 0 }, contestants), turns };
}

test("six rounds of three contestants are played in six different orders", async () => {
  const { turns } = await contest(6, 0);
  const orders = turns.join("").match(/.../g)!;
  expect(orders.toSorted()).toEqual(["abc", "acb", "bac", "bca", "cab", "cba"]);
});

test("each contestant keeps its own samples, less those of the warm-up", async () => {
  const { samples } = await contest(1, 1);
  expect(samples).toEqual({ b: [4], c: [5], a: [6] });
});

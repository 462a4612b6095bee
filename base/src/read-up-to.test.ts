import { expect, test } from "vitest";
import { readUpTo } from "./read-up-to.ts";

test("a body is read up to its limit, and one over it is not awaited to its end", async () => {
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(Buffer.from("x")) });

  expect(String(await readUpTo(4, new Response("four").body))).toBe("four");
  expect(await readUpTo(4, null)).toHaveLength(0);
  expect(await readUpTo(4, endless)).toBeUndefined();
});

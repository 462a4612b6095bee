import { expect, test } from "vitest";
import { findFreePort } from "./ports.ts";

test("a port is not handed out again, though nothing listens on it yet", async () => {
  const port = await findFreePort();
  await expect(findFreePort(undefined, () => port)).rejects.toThrow("Found no free loopback port");
});

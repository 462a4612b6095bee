import { expect, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

test.each([
  [["--help"], 0, "serve"],
  [["--version"], 0, /^\d+\.\d+\.\d+/],
  [[], 2, "Usage: homeward"],
  [["stauts"], 2, "Did you mean status?"],
  [["serve", "--port", "80a"], 2, "a whole number from 0 to 65535"],
  [["serve", "--host", ""], 2, "It must be an address"],
  [["events", "--state", "lost"], 2, "waiting, delivered"],
  [["replay", "acme/widgets#1"], 2, "It must be an event's id."],
  [["pause"], 2, "missing required argument"],
  [["status"], 1, "Homeward is not running"],
])("homeward %j exits with %i", async (args, code, message) => {
  const result = await scratchHome().run(args);
  expect(result.stdout + result.stderr).toMatch(message);
  expect(result.code).toBe(code);
});

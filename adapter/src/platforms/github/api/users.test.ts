import { expect, test } from "vitest";
import { botName } from "./users.ts";

test.each([
  ["coderabbitai[bot]", "CodeRabbitAI", " @coderabbitai ", "app/coderabbitai"],
  ["Copilot", "copilot-pull-request-reviewer", "copilot-pull-request-reviewer[bot]", "@copilot"],
])("%s has one name under all its spellings", (...spellings) => {
  expect(new Set(spellings.map(botName)).size).toBe(1);
});

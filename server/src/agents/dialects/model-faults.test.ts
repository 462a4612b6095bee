import { expect, test } from "vitest";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { opencode } from "./opencode.ts";
import { plain } from "./plain.ts";
import { qwen } from "./qwen.ts";
import { readResetTime } from "./reset-time.ts";

const at = (time: string) => new Date(time).getTime();
const NOW = at("2026-11-04T09:00:00");
const INTERNAL = -32603;

test.each([
  [
    "claude",
    claude,
    INTERNAL,
    "API Error: Request rejected",
    { errorKind: "rate_limit" },
    "usage_limit",
  ],
  ["claude", claude, INTERNAL, "API Error", { errorKind: "server_error" }, "outage"],
  ["claude", claude, -32000, "Authentication required", undefined, "login"],
  [
    "codex",
    codex,
    undefined,
    "exceeded retry limit, last status: 429 Too Many Requests",
    undefined,
    "usage_limit",
  ],
  [
    "codex",
    codex,
    undefined,
    "unexpected status 503, url: http://127.0.0.1:401/v1",
    undefined,
    "outage",
  ],
  ["codex", codex, undefined, "stream disconnected before completion", undefined, "outage"],
  [
    "gemini",
    gemini,
    429,
    "You have exhausted your daily quota on this model.",
    undefined,
    "usage_limit",
  ],
  ["gemini", gemini, 401, "No.", undefined, "login"],
  ["qwen", qwen, INTERNAL, "Quota exhausted: Your quota is exhausted.", undefined, "usage_limit"],
  ["qwen", qwen, INTERNAL, 'Internal error {"details":"401 No."}', undefined, "login"],
  ["opencode", opencode, INTERNAL, "The API key is not valid.", undefined, "login"],
  ["opencode", opencode, INTERNAL, "Overloaded", undefined, "outage"],
  [
    "copilot",
    copilot,
    undefined,
    "Authentication failed with provider (HTTP 401).",
    undefined,
    "login",
  ],
  ["copilot", copilot, undefined, "No response was returned.", undefined, "no_output"],
  ["qwen", qwen, INTERNAL, "Model stream ended with empty response text.", undefined, "no_output"],
  ["any agent", plain, INTERNAL, "400 The prompt is too long.", undefined, undefined],
  [
    "any agent",
    plain,
    INTERNAL,
    "Cannot read src/429/a.ts:503, of 14290 bytes",
    undefined,
    undefined,
  ],
  [
    "any agent",
    plain,
    INTERNAL,
    "Too long: 204,500 tokens, or 429,000 bytes",
    undefined,
    undefined,
  ],
])("%s: error %#", (_, dialect, code, text, data, cause) => {
  expect(dialect.modelFault({ code, text, data }, NOW)?.cause).toBe(cause);
});

test.each([
  ["It will reset at 2026-11-04T12:00:00.000Z.", Date.parse("2026-11-04T12:00:00Z")],
  ["Try again at 5:42 PM.", at("2026-11-04T17:43:00")],
  ["Try again at 5:42 AM.", at("2026-11-05T05:43:00")],
  ["Try again at 8:59 AM.", NOW],
  ["Try again at Nov 9th, 2026 12:05 AM.", at("2026-11-09T00:06:00")],
  ["You've hit your limit · resets 3pm", at("2026-11-04T15:01:00")],
  ["resets Jan 2 at 10am", at("2027-01-02T10:01:00")],
  ["Your quota will reset after 2h3m4s.", at("2026-11-04T11:03:04")],
  ["Try again in 4 days 2 hours.", NOW + 98 * 3_600_000],
  ["Try again later.", undefined],
  ["Try again at 99:99 PM.", undefined],
])("the reset in %j is read", (text, expected) => {
  expect(readResetTime(text, NOW)).toBe(expected);
});

test("an error that comes as text is told from an answer", () => {
  const status = (type: string) => ({ codex: { threadStatus: { type } } });
  expect(codex.errorInText({ chunk: "status 503", info: status("systemError") })).toBe(
    "status 503",
  );
  expect(codex.errorInText({ chunk: "I fixed the 503.", info: status("idle") })).toBeUndefined();
  expect(copilot.errorInText({ chunk: "Error: HTTP 401", info: undefined })).toBe("HTTP 401");
  expect(copilot.errorInText({ chunk: "I fixed Error: 401", info: undefined })).toBeUndefined();
  expect(plain.errorInText({ chunk: "Error: 401", info: undefined })).toBeUndefined();
});

test.each([
  ["The test printed ", "Error: 401 Unauthorized", false],
  ["I was about to", "Error: Failed to get response from the AI model; retried 5 times", true],
  ["I was about to", "Error: Authentication failed with provider at http://a/v1 (HTTP 401).", true],
  ["I was about to", "Error: No response was returned. Send your message again to retry.", true],
  ["Info: Request failed due to a transient API error. Retrying...", "Error: A new wording", true],
])("Copilot's %j and then %j is a fault: %s", (before, chunk, isFault) => {
  expect(copilot.errorInText({ before, chunk, info: undefined }) !== undefined).toBe(isFault);
});

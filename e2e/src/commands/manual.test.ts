import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { parseConfig } from "@homeward/cli/config/parse-config.ts";
import { expect, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";

function examples(page: string, language: string) {
  const text = readFileSync(new URL(`../../../docs/${page}`, import.meta.url), "utf8");
  return [...text.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code!,
  );
}

test("the manual's SDK examples run as they are printed", async () => {
  const user = await gitHubUser();
  const { baseUrl, token, client } = await user.serve();
  await boundSession(client, user.pr);
  const env = { HOMEWARD_URL: baseUrl, HOMEWARD_TOKEN: token };

  const printed = [];
  for (const code of examples("api.md", "ts")) {
    const args = ["--input-type=module-typescript", "--eval", code];
    const options = { cwd: import.meta.dirname, env };
    printed.push((await promisify(execFile)(process.execPath, args, options)).stdout);
  }

  expect(printed).toEqual([
    "delivered\n",
    expect.stringMatching(/session_update\nturn_complete\n$/),
  ]);
  await expect.poll(() => user.promptsWith("The staging deploy")).toHaveLength(1);
});

test("the manual's config files are accepted", () => {
  const env = { GITHUB_TOKEN: "a", DESK_TOKEN: "b", DESK_RELAY: "c" };
  const files = [...examples("configuration.md", "yaml"), ...examples("commands.md", "yaml")];
  expect(files.map((text) => parseConfig(text, "example", env).notices)).toEqual([[], [], []]);
});

test("each chat platform's set-up in the manual is accepted", () => {
  const files = examples("chat-platforms.md", "yaml");
  const names = files.join().match(/(?<=\$)\w+/g) ?? [];
  const secrets = Object.fromEntries(names.map((name) => [name, "1:a"]));
  const env = { ...secrets, SLACK_APP_TOKEN: "xapp-1", SLACK_BOT_TOKEN: "xoxb-1" };
  const notices = files.map((text) => parseConfig(text, "example", env).notices);
  expect(notices).toEqual(Array(8).fill([]));
});

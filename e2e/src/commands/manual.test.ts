import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { parseConfig } from "@homeward/cli/config/parse-config.ts";
import { chooseMutants } from "@homeward/conformance/mutants";
import { expect, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

const DOCS = new URL("../../../docs/", import.meta.url);

function examples(page: string, language: string) {
  const text = readFileSync(new URL(page, DOCS), "utf8");
  return [...text.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(
    ([, code]) => code!,
  );
}

test("the manual's SDK examples run as they are printed", async () => {
  const user = await gitHubUser();
  const { baseUrl, token, client } = await user.serve();
  const twin = user.github.repository("acme/gadgets").openPull({ number: user.pr.number });
  await boundSession(client, user.pr);
  await boundSession(client, user.pr, "The latest follower");
  await boundSession(client, twin);
  const env = { HOMEWARD_URL: baseUrl, HOMEWARD_TOKEN: token, PR_URL: user.pr.url };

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
  expect(user.promptsWith("The staging deploy")[0]!.sessionId).toBe(
    user.promptsWith("The latest follower")[0]!.sessionId,
  );
});

test("the manual's config files are accepted", () => {
  const pages = "agents binding configuration gitea github gitlab service terminals".split(" ");
  const files = pages.map((page) => examples(`${page}.md`, "yaml")[0]!);
  const names = files.join().match(/(?<=\$)\w+/g) ?? [];
  const env = Object.fromEntries(names.map((name) => [name, "a"]));
  const notices = files.map((text) => parseConfig(text, "example", env).notices);
  expect(notices).toEqual(pages.map(() => []));
});

test("each chat platform's set-up in the manual is accepted", () => {
  const files = examples("chat-platforms.md", "yaml");
  const names = files.join().match(/(?<=\$)\w+/g) ?? [];
  const secrets = Object.fromEntries(names.map((name) => [name, "1:a"]));
  const env = { ...secrets, SLACK_APP_TOKEN: "xapp-1", SLACK_BOT_TOKEN: "xoxb-1" };
  const notices = files.map((text) => parseConfig(text, "example", env).notices);
  expect(notices).toEqual(Array(8).fill([]));
});

test("the list of mutants that the manual points to has each one's invariant and mistake", async () => {
  const { stdout } = await scratchHome().run(["conformance", "mutants", "--list"]);
  const rows = stdout.trimEnd().split("\n");

  expect(rows.map((row) => row.split(/ {2,}/))).toEqual(
    chooseMutants([]).map(({ breaks, name, mistake }) => [breaks, name, mistake]),
  );
});

test("every link in the manual leads to a file, and to a heading that it has", () => {
  function leadsSomewhere(target: URL) {
    if (!existsSync(target) || target.hash === "") return existsSync(target);
    const headings = readFileSync(target, "utf8").match(/(?<=^#+ ).+/gm) ?? [];
    const anchors = headings.map((text) => text.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
    return anchors.some((anchor) => `#${anchor.toLowerCase()}` === target.hash);
  }
  const pages = [
    "../README.md",
    "../CHANGELOG.md",
    ...readdirSync(DOCS).filter((name) => name.endsWith(".md")),
  ];
  const links = pages.flatMap((page) => {
    const url = new URL(page, DOCS);
    const targets = readFileSync(url, "utf8").match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
    return targets.map((to) => ({ page, to, works: leadsSomewhere(new URL(to, url)) }));
  });

  expect(links.length).toBeGreaterThan(pages.length);
  expect(links.filter(({ works }) => !works)).toEqual([]);
});

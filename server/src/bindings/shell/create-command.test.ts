import { describe, expect, test } from "vitest";
import { findCreateCommand } from "./create-command.ts";

const start = {
  cwd: "/src/widgets",
  env: { HOME: "/users/me", BOT: "bot-token", GH_HOST: "a.test" },
};
const find = (script) => findCreateCommand(script, start);

describe("the grammar", () => {
  test.each([
    "gh pr create",
    "gh pr new --fill",
    "git push -u origin HEAD && tea pr create --title Retry",
    "/usr/local/bin/tea pulls c",
    "glab mr create --fill --yes",
    "glab mr new",
    "git push -o merge_request.create",
    `gh pr create --title "Two words" --body "$(cat <<'BODY'\nIt's done; && more\nBODY\n)"`,
    "gh pr create \\\n  --fill",
    "git push -u origin HEAD && gh pr create --fill",
    "git push; gh pr create --fill 2>&1 | tail -1",
    "git push\ngh pr create --fill",
    "cat body.md | gh pr create --body-file -",
    "A=1 B=2 gh pr create",
    "sudo -u deploy env -u GH_TOKEN A=1 nohup command gh pr create",
    "env -i A=1 B=2 gh pr create",
    "/usr/local/bin/gh pr create",
    "./tools/gh.exe pr create",
    String.raw`C:\tools\gh.cmd pr create`,
  ])("%j runs a create", (script) => {
    expect(find(script)).toBeDefined();
  });

  test.each([
    'echo "gh pr create"',
    'echo "done; gh pr create --fill"',
    "cat <<NOTE\ngh pr create\nNOTE",
    "# gh pr create",
    "gh pr view",
    "gh pr created",
    "tea pr new",
    "glab pr create",
    "glab mr create --web",
    "git pull",
    "git push --dry-run",
    "tea issues create",
    "tea pr create -h",
    "sigh pr create",
    "gh pr create --help",
    "gh pr create --fill --dry-run",
    "gh pr create --fill &",
    "! gh pr create",
    'bash -c "gh pr create"',
    "timeout 60 gh pr create",
    "(gh pr create)",
    "url=$(gh pr create)",
    "GH_TOKEN=$(gh auth token) gh pr create",
    'A="two words" gh pr create',
    "env A=1 B=2 C=3 D=4 gh pr create",
    "gh \\\n pr create",
    'gh pr create --title "unclosed',
  ])("%j does not", (script) => {
    expect(find(script)).toBeUndefined();
  });

  test.each([
    ["git push && gh pr create && echo done", true],
    ["cat body.md | gh pr create", true],
    ["gh pr create || gh pr view", false],
    ["gh pr view || gh pr create", false],
    ["gh pr create; gh pr view", false],
    ["gh pr create | tail -1", false],
  ])("in %j, an exit code of 0 proves the create: %s", (script, decidesExit) => {
    expect(find(script)).toMatchObject({ decidesExit });
  });
});

describe("the inline environment", () => {
  test.each([
    ["GH_TOKEN=abc gh pr create", { GH_TOKEN: "abc" }],
    [`GH_TOKEN="$BOT" GH_REPO='$BOT' gh pr create`, { GH_TOKEN: "bot-token", GH_REPO: "$BOT" }],
    ["env GH_TOKEN=$BOT gh pr create", { GH_TOKEN: "bot-token" }],
    ["T=abc; export GH_TOKEN=$T; gh pr create", { GH_TOKEN: "abc" }],
    ["GH_TOKEN=abc; export GH_TOKEN; gh pr create", { GH_TOKEN: "abc" }],
    ["GH_TOKEN=abc; gh pr create", { GH_TOKEN: undefined }],
    ["GH_HOST=b.test; gh pr create", { GH_HOST: "b.test" }],
    ["gh pr create; export GH_TOKEN=late", {}],
    ["GH_TOKEN=abc git push && gh pr create", {}],
    ["export GH_TOKEN=abc | cat; gh pr create", {}],
    ["unset GH_TOKEN && gh pr create", { GH_TOKEN: undefined }],
    ["env -u GITHUB_TOKEN gh pr create", { GITHUB_TOKEN: undefined }],
    ["env --unset=GITHUB_TOKEN gh pr create", { GITHUB_TOKEN: undefined }],
    ["sudo -u GH_TOKEN gh pr create", {}],
    ["GH_CONFIG_DIR=~/bot gh pr create", { GH_CONFIG_DIR: "/users/me/bot" }],
    ["export GH_TOKEN=$(cat token); gh pr create", { GH_TOKEN: "$(cat token)" }],
    [`GH_TOKEN=\${BOT:-other} gh pr create`, { GH_TOKEN: `\${BOT:-other}` }],
    ["GH_PAGER=less PATH=/elsewhere gh pr create", {}],
  ])("%j changes %j", (script, env) => {
    expect(find(script).env).toStrictEqual(env);
  });

  test("env -i drops every credential but those that follow it", () => {
    const { env } = find("env -i GH_TOKEN=abc gh pr create");
    expect(env).toMatchObject({ GH_TOKEN: "abc", GITHUB_TOKEN: undefined, GH_HOST: undefined });
  });

  test("a cd before the create names the directory, and one after it does not", () => {
    expect(find("cd ../gears && gh pr create && cd /").cwd).toBe("/src/gears");
  });
});

test("a push counts only where nothing else opens a pull request", () => {
  expect(find("gh pr create --fill && cd other && git push")).toMatchObject({
    program: "gh",
    cwd: start.cwd,
  });
  expect(find("cd other && git push")).toMatchObject({ program: "git", cwd: `${start.cwd}/other` });
});

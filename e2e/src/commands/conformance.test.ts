import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { scratchHome } from "../user/homeward.fixture.ts";

test("with neither URL nor driver it judges our daemon, writes its reports, and leaves nothing", async () => {
  const temporary = scratchFolder();
  const user = scratchHome({ TMPDIR: temporary });
  const flags = ["--case", "key.concurrent", "crash.key", "--json", "--junit", "out/report.xml"];
  const { code, stdout } = await user.run(["conformance", ...flags]);

  expect(JSON.parse(stdout)).toMatchObject({ passed: true, counts: { passed: 2, failed: 0 } });
  expect(code).toBe(0);
  expect(readFileSync(join(user.workspace, "out/report.xml"), "utf8")).toContain(
    '<testcase name="crash.key" classname="durable"',
  );
  expect(readdirSync(temporary).filter((name) => name.startsWith("homeward"))).toEqual([]);
  expect(existsSync(user.home.folder)).toBe(false);
});

test("a running daemon is judged with its token, which no repeat command shows", async () => {
  const user = scratchHome();
  const { baseUrl, token } = await user.serve();
  const flags = ["conformance", "--url", baseUrl, "--case", "wake.unknown", "key.repeated"];

  const judged = await user.run([...flags, "--token", token, "--json"]);
  expect(JSON.parse(judged.stdout).cases).toMatchObject([
    { result: "skipped", missing: "--allow-prompts" },
    {
      result: "passed",
      repeat: `homeward conformance --url ${baseUrl}/ --token "$TOKEN" --case wake.unknown --seed 1`,
    },
  ]);
  expect(judged.stdout).not.toContain(token);

  expect((await user.run(flags, { env: { HOMEWARD_CONFORMANCE_TOKEN: token } })).code).toBe(0);
  expect(await user.run(flags, { env: { HOMEWARD_TOKEN: token } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("rejected the token"),
  });
});

test("a driver's file reads the same in UTF-16 with Windows line ends, and runs in its folder", async () => {
  const user = scratchHome();
  const folder = scratchFolder();
  const text = '\ufeffstart: |\r\n  echo "in $(pwd -P)."\r\n  exit 7\r\n';
  writeFileSync(join(folder, "driver.yaml"), text, "utf16le");
  const { code, stdout } = await user.run(["conformance", "--driver", join(folder, "driver.yaml")]);
  expect(stdout).toContain(`start command ended (7). Its last output:\nin ${folder}.`);
  expect(code).toBe(1);
});

test.each([
  ["--url localhost:4180", "--url must be like"],
  ["--url http://127.0.0.1:1 --driver typo.yaml", "cannot be used with"],
  ["--token abc", "--token goes with --url"],
  ["--profile homeward", "core, sessions, durable"],
  ["--profile core --require durable", "Leave out --profile"],
  ["--require core --case crash", "core profile has no case crash"],
  ["--case key.typo", "no case key.typo"],
  ["--driver absent.yaml", "absent.yaml"],
  ["--driver typo.yaml", 'Unrecognized key: "strat"'],
  ["--baseline typo.yaml", "must be a list"],
  ["simulate --runs 0", "whole number"],
  ["mutants no-such-defect", "no-such-defect"],
])("conformance %s is refused before anything starts", async (flags, complaint) => {
  const user = scratchHome();
  writeFileSync(join(user.workspace, "typo.yaml"), "strat: my-daemon\n");
  expect(await user.run(["conformance", ...flags.split(" ")])).toEqual({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(complaint),
  });
});

test("list names each case of a profile with its rule", async () => {
  const { stdout } = await scratchHome().run(["conformance", "list", "--profile", "core"]);
  expect(stdout).toMatch(/^key\.repeated +core +A repeated key gets its first promptId/m);
  expect(stdout).not.toContain("crash.");
});

test("simulate plays the scenarios that its seed and count name", async () => {
  const flags = ["conformance", "simulate", "--runs", "2", "--seed", "5", "--json"];
  const home = scratchHome();
  const junit = join(home.workspace, "reports/simulation.xml");
  const { code, stdout } = await home.run([...flags, "--junit", junit]);
  expect(JSON.parse(stdout)).toMatchObject({ passed: true, seed: 5, scenarios: 2 });
  expect(readFileSync(junit, "utf8")).toContain('<testcase name="once" classname="invariant"');
  expect(code).toBe(0);
});

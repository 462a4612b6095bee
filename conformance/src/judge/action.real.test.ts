import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { programCommand } from "@homeward/testkit/programs";
import { scratchFolder } from "@homeward/testkit/scratch.fixture.ts";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";

const PACKAGE = join(import.meta.dirname, "../..");
const action = parse(readFileSync(join(PACKAGE, "action.yml"), "utf8"));

/** Lints a workflow in a repository that has the action, as `./conformance`. */
function actionlint(workflow: string) {
  const cwd = scratchFolder();
  for (const folder of [".git", ".github/workflows"])
    mkdirSync(join(cwd, folder), { recursive: true });
  cpSync(join(PACKAGE, "action.yml"), join(cwd, "conformance/action.yml"));
  writeFileSync(join(cwd, ".github/workflows/check.yml"), workflow);
  const { status, stdout, stderr } = spawnSync(programCommand("actionlint"), [], {
    cwd,
    env: {},
    encoding: "utf8",
  });
  return { status, output: stdout + stderr };
}

test("actionlint accepts the manual's workflow, and knows the action's inputs", () => {
  const manual = readFileSync(join(PACKAGE, "../docs/conformance.md"), "utf8");
  const [, printed] = /```yaml\n(name: conformance\n.*?)```/s.exec(manual)!;
  const workflow = printed.replace("OWNER/homeward/conformance@REF", "./conformance");

  expect(actionlint(workflow)).toEqual({ status: 0, output: "" });
  expect(actionlint(workflow.replace("require:", "requier:")).output).toContain(
    'missing input "require"',
  );
});

test("actionlint accepts the action's steps", () => {
  // It reads no steps in an action, so it is given them in a workflow with the same inputs.
  const inputs = Object.fromEntries(
    Object.keys(action.inputs).map((name) => [name, { type: "string" }]),
  );
  const jobs = { judge: { "runs-on": "ubuntu-latest", steps: action.runs.steps } };
  const workflow = stringify({ on: { workflow_call: { inputs } }, jobs });

  expect(actionlint(workflow)).toEqual({ status: 0, output: "" });
  expect(actionlint(workflow.replace("inputs.driver", "inputs.drivr")).output).toContain(
    '"drivr" is not defined',
  );
});

test("the action's script judges a daemon, and fails a run that does not show the profile", () => {
  const cwd = scratchFolder();
  cpSync(join(PACKAGE, "examples/reference"), join(cwd, "my daemon"), { recursive: true });
  const { run, env } = action.runs.steps.at(-1);
  const given = {
    driver: "my daemon/driver.yaml",
    require: "core",
    flags: "--case\n  key.repeated\n",
  };
  const inputs = Object.entries(env).map(([variable, expression]) => {
    const [, name] = /inputs\.(\w+)/.exec(expression)!;
    return [variable, given[name] ?? action.inputs[name].default];
  });
  const { status, stdout } = spawnSync("bash", ["-e", "-o", "pipefail", "-c", run], {
    cwd,
    encoding: "utf8",
    env: {
      ...Object.fromEntries(inputs),
      PATH: process.env.PATH,
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      PYTHON: programCommand("python"),
      GITHUB_ACTION_PATH: PACKAGE,
    },
  });

  expect(stdout).toMatch(
    /^passed +key\.repeated\n.*The core profile is required, and was not shown/s,
  );
  expect(status).toBe(1);
  expect(readFileSync(join(cwd, "conformance.xml"), "utf8")).toMatch(
    /name="core" classname="profile".*<failure/,
  );
});

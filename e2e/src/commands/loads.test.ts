import { expect, test } from "vitest";
import { afterPoll, gitHubUser } from "../user/github-user.fixture.ts";
import { scratchHome } from "../user/homeward.fixture.ts";

const ROOT = new URL("../../../", import.meta.url).href;
const env = { NODE_OPTIONS: `--import ${new URL("loads-process.fixture.ts", import.meta.url)}` };

/** Our own files by their paths, and libraries by their names. */
function loadedBy({ stderr }: { stderr: string }) {
  const urls = /^loaded (.+)/m.exec(stderr)![1]!.split(" ");
  const names = urls.map(
    (url) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1] ?? url.replace(ROOT, ""),
  );
  return [...new Set(names)].sort();
}

test("--help and --version load no command", async () => {
  for (const flag of ["--help", "--version"]) {
    const loaded = loadedBy(await scratchHome().run([flag], { env }));
    expect(
      loaded.filter((name) => !/^cli\/src\/(program\/|terminal\/|[\w-]+\.ts)/.test(name)),
    ).toEqual(["commander", "package.json"]);
  }
});

test("the hook loads no client, no parser, and of the daemon only the terminals' dialects", async () => {
  const input = JSON.stringify({ hook_event_name: "Unknown" });
  const loaded = loadedBy(await scratchHome().run(["hook", "claude"], { env, input }));
  const ours = /^(cli|base|server\/src\/agents\/dialects)\//;
  expect(loaded.filter((name) => !ours.test(name))).toEqual([
    "commander",
    "env-paths",
    "is-safe-filename",
    "package.json",
  ]);
});

test("status and events load neither half, and a daemon with only GitHub loads no other platform", async () => {
  const user = await gitHubUser();
  const daemon = await user.serve([], { env });
  await afterPoll(daemon.client);

  for (const command of ["status", "events"]) {
    const loaded = loadedBy(await user.run([command], { env }));
    expect(loaded).toContain(`cli/src/commands/${command}.ts`);
    expect(
      loaded.filter((name) => /^(server\/|adapter\/|openapi\/|(zod|yaml|hono)$)/.test(name)),
    ).toEqual([]);
  }

  const loaded = loadedBy(await daemon.stop());
  const unwanted = [
    /^adapter\/src\/platforms\/(?!github)\w+\/(platform|channel|forge)\.ts/,
    /^(testkit|conformance|web)\//,
    /^(@(slack|wecom|larksuiteoapi|agentclientprotocol)\/|(grammy|marked|ws|undici)$)/,
  ];
  expect(loaded).toContain("adapter/src/platforms/github/channel.ts");
  expect(loaded.filter((name) => unwanted.some((pattern) => pattern.test(name)))).toEqual([]);
});

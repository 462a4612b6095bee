import { execFile, execFileSync, spawn } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { boundSession, gitHubUser } from "../user/github-user.fixture.ts";
import { watch } from "../user/homeward.fixture.ts";

const CHECKOUT = join(import.meta.dirname, "../../..");
const INSTALL_TIMEOUT_MS = 900_000;

const scratch = mkdtempSync(join(tmpdir(), "homeward-package-"));
const clone = join(scratch, "clone");

/** A newcomer's shell: the machine's own Node, and nothing that `npm test` has set. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_(?!config_registry)|HOMEWARD_|NODE_(ENV|PATH|COMPILE_CACHE)$|INIT_CWD|VITEST)/.test(
          name,
        ),
    ),
  ),
  PATH: process.env
    .PATH!.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
  XDG_DATA_HOME: join(scratch, "data"),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
};

async function run(cwd: string, command: string, ...args: string[]) {
  const running = promisify(execFile)(command, args, { cwd, env });
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

async function pack(folder: string) {
  const printed = await run(folder, "npm", "pack", "--silent", "--pack-destination", scratch);
  return join(scratch, printed.trim());
}

async function installInEmptyFolder(name: string, ...spec: string[]) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await run(folder, "npm", "install", ...spec);
  return folder;
}

let tarballFolder: Promise<string> | undefined;

function installTarball() {
  tarballFolder ??= pack(clone).then((tarball) =>
    installInEmptyFolder("from-tarball", "--ignore-scripts", tarball),
  );
  return tarballFolder;
}

function compile(folder: string, file: string) {
  const flags = ["--strict", "--module", "nodenext", "--target", "es2022"];
  return run(folder, join(CHECKOUT, "node_modules/.bin/tsc"), ...flags, file);
}

async function expectDemoToPass(folder: string) {
  const printed = await run(folder, "node_modules/.bin/homeward", "demo", "--once", "--json");
  expect(JSON.parse(printed)).toMatchObject({ ok: true, counts: { deliveredOnce: 5 } });
}

/** What a clone would hold if the working tree were committed now. */
beforeAll(async () => {
  const listed = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  for (const file of execFileSync("git", listed, { cwd: CHECKOUT }).toString().split("\0")) {
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(clone, file));
  }
  const settings = ["user.name=test", "user.email=test@example.test", "commit.gpgSign=false"];
  await run(clone, "git", "init");
  await run(clone, "git", "add", ".");
  await run(
    clone,
    "git",
    ...settings.flatMap((setting) => ["-c", setting]),
    "commit",
    "-qm",
    "All",
  );
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

describe("from a fresh clone", { timeout: INSTALL_TIMEOUT_MS }, () => {
  test("npm start serves with no other step, and ends when npm is told to", async () => {
    const args = ["start", "--", "--port", "0", "--home", join(scratch, "start-home")];
    const npm = watch(spawn("npm", args, { cwd: clone, env }));
    const [, url] = await npm.waitFor(/listening on (\S+)/);
    expect((await fetch(`${url}/openapi.yaml`)).status).toBe(200);
    await npm.stop();
    await expect(fetch(url!)).rejects.toThrow();
  });

  test("npm install works where pnpm has installed, and leaves the tree clean", async () => {
    await run(clone, "npm", "run", "setup");
    await run(clone, "npm", "install");
    expect(await run(clone, "git", "status", "--short")).toBe("");
  });

  test("the tarball has no Node of its own, and only an old Node fetches one, once", async () => {
    const folder = await installTarball();
    expect(readdirSync(join(folder, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
      "homeward",
    ]);
    const asOld =
      'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})';
    const version = (flags: string[], PATH: string) => {
      const args = [...flags, "node_modules/homeward/bin/homeward.js", "--version"];
      return watch(spawn(process.execPath, args, { cwd: folder, env: { ...env, PATH } })).ended;
    };
    const noNpm = scratch;

    expect(await version([], noNpm)).toMatchObject({ code: 0, stderr: "" });
    expect(await version(["--import", asOld], noNpm)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("npm could not fetch it"),
    });
    expect(await version(["--import", asOld], env.PATH)).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Fetching 24"),
    });
    expect(await version(["--import", asOld], noNpm)).toMatchObject({ code: 0, stderr: "" });
  });

  test("the tarball, installed with no scripts, passes the demo and serves the page", async () => {
    const folder = await installTarball();
    await expectDemoToPass(folder);

    const args = ["serve", "--port", "0", "--home", "home"];
    const daemon = watch(spawn("node_modules/.bin/homeward", args, { cwd: folder, env }));
    const [, url] = await daemon.waitFor(/listening on (\S+)/);
    expect(await (await fetch(url!)).text()).toContain("<title>Homeward");
    expect(await (await fetch(`${url}/openapi.yaml`)).text()).toContain("openapi: 3.1");
    expect((await daemon.stop()).code).toBe(0);
  });

  test("the bundle's chunks keep a command from loading the code of the others", async () => {
    const folder = await installTarball();
    const preload = join(import.meta.dirname, "loads-process.fixture.ts");
    const start = (...words: string[]) => {
      const args = ["--import", preload, "node_modules/homeward/bin/homeward.js", ...words];
      const running = watch(
        spawn(process.execPath, args, { cwd: folder, env: { PATH: env.PATH, HOME: folder } }),
      );
      running.child.stdin!.end("{}");
      return running;
    };
    const kilobytesOf = ({ stderr }: { stderr: string }) =>
      stderr.match(/file:\S+/g)!.reduce((sum, url) => sum + statSync(new URL(url)).size / 1000, 0);

    const daemon = start("serve", "--port", "0");
    await daemon.waitFor(/listening on/);
    for (const command of ["--version", "--help", "status", "events", "hook"])
      expect(kilobytesOf(await start(command).ended), command).toBeLessThan(300);
    expect(kilobytesOf(await daemon.stop())).toBeLessThan(3000);
  });

  test("each chat platform loads from the tarball, whose licences name the makers' SDKs", async () => {
    const folder = await installTarball();
    const dist = join(folder, "node_modules/homeward/dist");
    const script = `
      import { globSync } from "node:fs";
      for (const file of globSync("platform-*.js")) console.log(Object.keys(await import("./" + file)));`;
    const loaded = await run(dist, process.execPath, "--input-type=module", "-e", script);
    for (const name of "Telegram Slack WeCom Qq Weixin DingTalk Feishu Dws".split(" ")) {
      expect(loaded).toContain(`create${name}`);
    }
    const licences = readFileSync(join(dist, "third-party-licenses.txt"), "utf8");
    for (const maker of ["@slack/", "@wecom/", "@larksuiteoapi/"])
      expect(licences).toContain(maker);
  });

  test("a third party's channel compiles against the tarball, which has the shared tests and the SDK", async () => {
    const folder = await installTarball();
    writeFileSync(
      join(folder, "channel.ts"),
      `import { type Dialect, markdownDialect } from "homeward/channel";
      import { channelTests } from "homeward/channel-tests";
      import { isEvent, type Schemas } from "homeward/sdk";
      const event: Schemas["SessionEvent"] = { v: 1, type: "turn_started", data: { attempt: 2 } };
      // @ts-expect-error Until the guard has narrowed it, the data is unknown.
      void (event.data.attempt + 1);
      if (isEvent(event, "turn_started")) console.log(event.data.attempt + 1);
      // @ts-expect-error The declarations know what a dialect needs.
      const incomplete: Dialect = {};
      console.log(typeof markdownDialect, typeof channelTests);`,
    );
    await compile(folder, "channel.ts");
    expect(await run(folder, process.execPath, "channel.js")).toBe("3\nfunction function\n");
  });

  test("a git URL, installed in an empty folder, passes the demo", async () => {
    await expectDemoToPass(await installInEmptyFolder("from-git", `git+file://${clone}`));
  });

  test("the SDK packs alone, and a typed program outside the checkout delivers with it", async () => {
    const folder = await installInEmptyFolder("sdk-user", await pack(join(clone, "sdk")));
    expect(await run(clone, "git", "status", "--short")).toBe("");
    const user = await gitHubUser();
    const { baseUrl, token, client } = await user.serve();
    await boundSession(client, user.pr);

    writeFileSync(
      join(folder, "deliver.ts"),
      `import { createBoundSessions, type Schemas } from "@homeward/sdk";
      const sessions = createBoundSessions(${JSON.stringify({ baseUrl, token })});
      const snapshot: Schemas["PrBindings"] = await sessions.listPrBindings();
      // @ts-expect-error The declarations know what a snapshot lacks.
      snapshot.sessions;
      const result = await sessions.deliverPrompt(snapshot.bindings[0].sessionId, "From outside.", "k1");
      console.log(result.outcome);`,
    );
    await compile(folder, "deliver.ts");

    expect(await run(folder, "node", "deliver.js")).toBe("delivered\n");
    await expect.poll(() => user.promptsWith("From outside.")).toHaveLength(1);
  });
});

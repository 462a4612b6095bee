import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chown, copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findFreePort } from "../ports.ts";
import { programCommand } from "../programs/index.ts";
import { until } from "./until.ts";

const NOBODY = 65_534;

export const ADMIN = "site-admin";
export const PASSWORD = "only-for-tests";

export interface GiteaServer {
  /** With the sub-path, and with no slash at its end. */
  baseUrl: string;
  close(): Promise<void>;
}

/** A new Gitea on loopback, whose only user is `ADMIN`. It asks nothing of the network. */
export async function startServer(subPath: string): Promise<GiteaServer> {
  const program = programCommand("gitea");
  const folder = await mkdtemp(join(tmpdir(), "homeward-gitea-"));
  const port = await findFreePort();
  const baseUrl = `http://127.0.0.1:${port}${subPath}`;
  const [copy, config] = [join(folder, "gitea"), join(folder, "app.ini")];
  // Gitea refuses to run as root, and another user may not reach the place where it is installed.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  await Promise.all([copyFile(program, copy), writeFile(config, settings(folder, port, baseUrl))]);
  if (owner) await Promise.all([folder, config].map((path) => chown(path, owner.uid, owner.gid)));

  const env = { PATH: process.env.PATH, HOME: folder, GITEA_WORK_DIR: folder };
  const options = { cwd: folder, env, ...owner };
  const child = spawn(copy, ["--config", config, "web"], options);
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);

  async function close(): Promise<void> {
    process.off("exit", kill);
    kill();
    await exited;
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  }

  try {
    await until("Gitea to start", async () => {
      if (child.exitCode !== null) throw new Error(`Gitea did not start:\n${output}`);
      return (await fetch(`${baseUrl}/api/v1/version`).catch(() => undefined))?.ok;
    });
    const account = ["--username", ADMIN, "--password", PASSWORD, "--email", "admin@example.com"];
    const create = ["--config", config, "admin", "user", "create", "--admin", ...account];
    await promisify(execFile)(copy, create, options);
  } catch (error) {
    await close();
    throw error;
  }
  return { baseUrl, close };
}

/**
 * Every pull request counts as idle, so its conflict check waits to be asked for, as an old one's
 * does. The queue of those checks is left as Gitea ships it, with its lag. The others are quickened.
 */
function settings(folder: string, port: number, baseUrl: string): string {
  return `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
DOMAIN = 127.0.0.1
ROOT_URL = ${baseUrl}/
LOCAL_ROOT_URL = ${baseUrl}/
USE_SUB_URL_PATH = true
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$2$16
[oauth2]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
[webhook]
ALLOWED_HOST_LIST = loopback
[indexer]
ISSUE_INDEXER_TYPE = db
[repository.pull-request]
DELAY_CHECK_FOR_INACTIVE_DAYS = 0
[queue]
TYPE = channel
[queue.pr_patch_checker]
TYPE = level
[log]
LEVEL = Warn
logger.router.MODE =
`;
}

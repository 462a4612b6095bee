import { execFile } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { describeError, MINUTE_MS, openDatabase } from "@homeward/base";
import { unwrap } from "@homeward/sdk";
import { copyDatabases } from "../home/databases.ts";
import { absolutePath } from "../home/expand-path.ts";
import { type Home, locateHome } from "../home/home-folder.ts";
import { lookForAnswer } from "../home/start-daemon.ts";
import type { HomeOptions } from "../options.ts";
import { print } from "../terminal/print.ts";
import { UsageError } from "../usage-error.ts";

const COPY_TIMEOUT_MS = 10 * MINUTE_MS;

export async function backup(name: string, options: HomeOptions): Promise<void> {
  const home = locateHome(options.home);
  const file = absolutePath(name);
  if (existsSync(file))
    throw new UsageError(`${file} exists. Name a new file, such as homeward.tar.gz.`);

  const daemon = await lookForAnswer(options);
  const folder = daemon
    ? (await unwrap(daemon.patientClient(COPY_TIMEOUT_MS).POST("/backup"))).folder
    : copyAtRest(home);
  const draft = `${file}.${process.pid}.part`;
  try {
    if (existsSync(home.configFile))
      copyFileSync(home.configFile, join(folder, basename(home.configFile)));
    const names = readdirSync(folder);
    writeFileSync(draft, "", { mode: 0o600 });
    await promisify(execFile)("tar", ["-czf", draft, "-C", folder, ...names]);
    renameSync(draft, file);
    print(`Saved ${new Intl.ListFormat("en").format(names)} in ${file}`);
  } catch (error) {
    rmSync(draft, { force: true });
    throw new Error(`Cannot write ${file}: ${describeError(error)}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function copyAtRest(home: Home): string {
  using opened = new DisposableStack();
  const paths = [home.adapterDatabase, home.daemonDatabase].filter((path) => existsSync(path));
  if (paths.length === 0)
    throw new Error(`${home.folder} holds no database. Name the home folder with --home.`);
  return copyDatabases(
    home,
    Object.fromEntries(paths.map((path) => [path, opened.use(openDatabase(path))])),
  );
}

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const CHECKOUT = join(import.meta.dirname, "../../..");

const QUICK_SHARE = 0.1;
const FEWEST_SAMPLES = 3;

/** What every measure is given. */
export interface Harness {
  /** The packed build's `homeward` command. It is packed when first asked for. */
  bin(): string;
  /** A new folder, which is removed when the run ends. */
  folder(name: string): string;
  /** A new git repository with one commit and no remote. */
  workspace(): string;
  /** So many, or fewer in a quick run. */
  samples(count: number): number;
}

export function createHarness(options: { quick: boolean; packageFolder?: string }): Harness {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "homeward-bench-")));
  process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const folder = (name: string): string => mkdtempSync(join(scratch, `${name}-`));
  let { packageFolder } = options;

  return {
    folder,
    bin(): string {
      packageFolder ??= pack(folder("package"));
      if (existsSync(join(packageFolder, "dist/main.js"))) {
        return join(packageFolder, "bin/homeward.js");
      }
      throw new Error(
        `${packageFolder} holds no build of Homeward. Leave --package out to pack one.`,
      );
    },
    workspace: () => initRepository(folder("workspace")),
    samples: (count) =>
      options.quick ? Math.max(FEWEST_SAMPLES, Math.round(count * QUICK_SHARE)) : count,
  };
}

/** The package depends on nothing that Node 24 lacks, so to unpack it is to install it. */
function pack(folder: string): string {
  const tarball = run(CHECKOUT, "npm", "pack", "--silent", "--pack-destination", folder);
  run(folder, "tar", "-xzf", tarball);
  return join(folder, "package");
}

function initRepository(folder: string): string {
  const settings = ["user.name=bench", "user.email=bench@example.com", "commit.gpgSign=false"];
  const flags = settings.flatMap((setting) => ["-c", setting]);
  run(folder, "git", "init", "--quiet", "--initial-branch=main");
  run(folder, "git", ...flags, "commit", "--quiet", "--allow-empty", "--message=Begin");
  return folder;
}

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
}

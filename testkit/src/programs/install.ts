import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type ProgramName, sourceOf } from "./list.ts";
import { folderFor, INSTALLED_MARK, isInstalled } from "./locate.ts";

/**
 * Installs the program, unless it is there already. Throws if it cannot. Only with `system` does
 * it write outside the checkout, through apt-get.
 */
export function installProgram(name: ProgramName, { system = false } = {}): void {
  if (isInstalled(name)) return;
  const source = sourceOf(name);
  if (source.from === "system") {
    if (!system) throw new Error("it is not on PATH");
    installFromDebian(source.debianPackages);
    return;
  }
  console.error(`Installing ${name} from ${source.from}`);
  const folder = folderFor(name);
  rmSync(folder, { recursive: true, force: true });
  (source.from === "npm" ? installFromNpm : installFromCondaForge)(folder, source.packages);
  writeFileSync(join(folder, INSTALLED_MARK), "");
}

function installFromNpm(folder: string, dependencies: Record<string, string>): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  // A script inherits this checkout's `package-lock-only`, with which npm would install nothing.
  const flags = ["--no-package-lock-only", "--no-audit", "--no-fund", "--no-update-notifier"];
  run("npm", "install", "--prefix", folder, ...flags);
}

function installFromCondaForge(folder: string, packages: Record<string, string>): void {
  const specs = Object.entries(packages).map(([name, version]) => `${name}==${version}`);
  const flags = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  run("micromamba", "create", "--prefix", folder, ...flags, ...specs);
}

function installFromDebian(packages: string[]): void {
  const apt = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet", "--yes"];
  const asRoot = process.getuid?.() === 0 ? "env" : "sudo";
  run(asRoot, ...apt, "update");
  run(asRoot, ...apt, "install", "--no-install-recommends", ...packages);
}

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ["ignore", 2, 2] });
}

import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { MINUTE_MS } from "@homeward/base";
import type { Home } from "../home/home-folder.ts";

const SIGNATURE = "Written by homeward setup";

/** The daemon as a service of the user's own. Each command is a list of words. */
export interface Service {
  path: string;
  text: string;
  probe: string[];
  enable: string[][];
  start: string[];
  disable: string[];
}

export function describeService(
  home: Home,
  configFile: string | undefined,
  platform = process.platform,
): Service {
  const config = configFile === undefined ? [] : ["--config", configFile];
  const words = [
    process.execPath,
    process.argv[1] ?? "",
    "serve",
    "--home",
    home.folder,
    ...config,
  ];
  return platform === "darwin" ? launchAgent(words, home) : systemdUnit(words);
}

/**
 * Standard output holds the token. `KillMode=mixed` leaves the agents for the daemon to end, since one
 * that is ended first fails its turn. Exit code 2 is a bad config file, which no restart mends.
 */
function systemdUnit(words: string[]): Service {
  const quote = (word: string): string => JSON.stringify(word).replaceAll("%", "%%");
  const systemctl = (...args: string[]): string[] => ["systemctl", "--user", ...args];
  return {
    path: join(
      process.env.XDG_CONFIG_HOME || join(homedir(), ".config"),
      "systemd/user/homeward.service",
    ),
    text: `# ${SIGNATURE}
[Unit]
Description=Homeward

[Service]
ExecStart=${words.map((word) => quote(word).replaceAll("$", () => "$$")).join(" ")}
Environment=${quote(`PATH=${process.env.PATH}`)}
EnvironmentFile=-%h/.config/homeward.env
StandardOutput=null
StandardError=journal
KillMode=mixed
Restart=on-failure
RestartSec=5
RestartPreventExitStatus=2

[Install]
WantedBy=default.target
`,
    probe: systemctl("show-environment"),
    enable: [systemctl("daemon-reload"), systemctl("enable", "--now", "homeward")],
    start: systemctl("start", "homeward"),
    disable: systemctl("disable", "--now", "homeward"),
  };
}

function launchAgent(words: string[], home: Home): Service {
  const string = (text = ""): string =>
    `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</string>`;
  const path = join(homedir(), "Library/LaunchAgents/local.homeward.plist");
  const domain = `gui/${userInfo().uid}`;
  return {
    path,
    text: `<?xml version="1.0" encoding="UTF-8"?>
<!-- ${SIGNATURE} -->
<plist version="1.0">
<dict>
  <key>Label</key><string>local.homeward</string>
  <key>ProgramArguments</key><array>${words.map((word) => string(word)).join("")}</array>
  <key>EnvironmentVariables</key><dict><key>PATH</key>${string(process.env.PATH)}</dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>StandardErrorPath</key>${string(home.logFile)}
</dict>
</plist>
`,
    probe: ["launchctl", "print", domain],
    enable: [["launchctl", "bootstrap", domain, path]],
    start: ["launchctl", "kickstart", `${domain}/local.homeward`],
    disable: ["launchctl", "bootout", `${domain}/local.homeward`],
  };
}

async function run([command = "", ...args]: string[]): Promise<void> {
  await promisify(execFile)(command, args, { timeout: MINUTE_MS });
}

/** There is a service manager, and no service of this name yet, whoever wrote it. */
export async function canInstall({ path, probe }: Service): Promise<boolean> {
  return (
    !existsSync(path) &&
    run(probe).then(
      () => true,
      () => false,
    )
  );
}

export function isOurs({ path }: Service): boolean {
  return existsSync(path) && readFileSync(path, "utf8").includes(SIGNATURE);
}

export async function installService({ path, text, enable }: Service): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  try {
    for (const command of enable) await run(command);
  } catch (error) {
    rmSync(path);
    throw error;
  }
}

export async function removeService({ path, disable }: Service): Promise<void> {
  // One that is not loaded cannot be stopped, and its file should go all the same.
  await run(disable).catch(() => {});
  rmSync(path);
}

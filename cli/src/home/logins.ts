import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "@homeward/base";
import { z } from "zod";
import { createHome, type Home, writePrivateFile } from "./home-folder.ts";
import { readText } from "./read-text.ts";

type Credentials = Record<string, string>;

const credentialsShape = z.record(z.string(), z.string());

/** A channel's name is any text, and must not lead out of the folder. */
function fileOf(home: Home, channel: string): string {
  return join(home.loginsFolder, `${encodeURIComponent(channel)}.json`);
}

/** A damaged file counts as none, so that the channel asks for a new login. */
export function readLogin(home: Home, channel: string): Credentials | undefined {
  const path = fileOf(home, channel);
  return existsSync(path) ? credentialsShape.safeParse(parseJson(readText(path))).data : undefined;
}

/** Returns the file's path. */
export function saveLogin(home: Home, channel: string, credentials: Credentials): string {
  if (!credentialsShape.safeParse(credentials).success) {
    throw new Error(`The login of ${channel} must return a map of strings.`);
  }
  createHome(home);
  mkdirSync(home.loginsFolder, { recursive: true, mode: 0o700 });
  const path = fileOf(home, channel);
  writePrivateFile(path, `${JSON.stringify(credentials)}\n`);
  return path;
}

import { accessSync, constants, existsSync } from "node:fs";
import { describeError } from "@homeward/base";
import type { Home } from "../home/home-folder.ts";
import type { Finding } from "./finding.ts";

/** Says nothing when all is well, or when there is no home folder yet. */
export function checkHome({ folder, daemonDatabase, adapterDatabase }: Home): Finding[] {
  try {
    for (const path of [folder, daemonDatabase, adapterDatabase].filter(existsSync)) {
      accessSync(path, constants.R_OK | constants.W_OK);
    }
    return [];
  } catch (error) {
    const detail = `Homeward cannot store anything in ${folder}: ${describeError(error)}`;
    const remedy = "Make it writable, or choose another folder with --home.";
    return [{ verdict: "fault", subject: "home", detail, remedy }];
  }
}

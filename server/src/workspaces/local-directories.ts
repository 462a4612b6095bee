import { access, constants, realpath } from "node:fs/promises";
import { sep } from "node:path";
import type { Directories } from "../ports.ts";

export const localDirectories: Directories = {
  async resolve(path: string): Promise<string> {
    // The trailing separator makes a plain file fail too.
    await access(path + sep, constants.R_OK | constants.X_OK);
    return realpath(path);
  },
};

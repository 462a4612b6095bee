import { dirname, resolve } from "node:path";
import { z } from "zod";
import { parseYamlFile } from "./yaml-file.ts";

const command = z.string().trim().min(1);

/** Shell commands. They get their inputs from the environment, so nothing is ever pasted into them. */
const driverSchema = z
  .strictObject({
    start: command,
    create: command.optional(),
    bind: command.optional(),
    unbind: command.optional(),
    archive: command.optional(),
    breakCatalog: command.optional(),
    healCatalog: command.optional(),
    maxPendingTurns: z.int().min(1).optional(),
    maxLiveSessions: z.int().min(1).optional(),
    timeoutSeconds: z.number().positive().max(3600).optional(),
  })
  .refine((driver) => (driver.breakCatalog === undefined) === (driver.healCatalog === undefined), {
    error: "breakCatalog and healCatalog go together. Give both or neither.",
  });

export interface Driver extends z.infer<typeof driverSchema> {
  /** Where the commands run: the folder of the driver's file. */
  directory: string;
  /** More variables for the commands. */
  environment?: Record<string, string>;
}

export type DriverAction =
  "create" | "bind" | "unbind" | "archive" | "breakCatalog" | "healCatalog";

export function parseDriver(text: string, path: string): Driver {
  return { ...parseYamlFile(driverSchema, text, path), directory: dirname(resolve(path)) };
}

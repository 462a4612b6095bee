import { isDeepStrictEqual } from "node:util";
import type { HookGroup } from "@homeward/server/terminal-dialects";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { z } from "zod";
import { LAUNCHER_NAME } from "../hooks/hook-folder.ts";
import { append, cut, holdsComment } from "./json-edits.ts";

// An agent's settings are edited as text, so that comments, order and layout stay the user's.

export type Hooks = Record<string, HookGroup[]>;

/** Some agents keep switches beside the events. */
const settingsSchema = z.object({ hooks: z.record(z.string(), z.unknown()).optional() });
const groupsSchema = z.array(z.looseObject({ hooks: z.array(z.unknown()).optional() }));

function hooksIn(text: string): Record<string, unknown> | undefined {
  const errors: ParseError[] = [];
  // A space takes the place of a byte-order mark, so that every offset holds.
  const value: unknown = parse(text.replace(/^\uFEFF/, " "), errors);
  const [error] = errors;
  if (error !== undefined) {
    const line = text.slice(0, error.offset).split("\n").length;
    throw new Error(`it is not valid JSON (${printParseErrorCode(error.error)} on line ${line})`);
  }
  const settings = settingsSchema.safeParse(value);
  if (!settings.success) throw new Error("it is not an object, or its hooks are not");
  return settings.data.hooks;
}

function isOurs(hook: unknown): boolean {
  return JSON.stringify(hook).includes(`/hooks/${LAUNCHER_NAME}`);
}

function ourHooks(text: string): Record<string, unknown[]> {
  const events = Object.entries(hooksIn(text) ?? {}).filter(
    ([, groups]) => Array.isArray(groups) && isOurs(groups),
  );
  return Object.fromEntries(
    events.map(([event, groups]) => [event, (groups as unknown[]).filter(isOurs)]),
  );
}

export function hasHooks(text: string, wanted: Hooks): boolean {
  return isDeepStrictEqual(JSON.parse(JSON.stringify(ourHooks(text))), wanted);
}

/** Ours go last, since Codex ties its trust in a hook to that hook's place. */
export function addHooks(text: string, wanted: Hooks): string {
  let edited = hooksIn(text) ? text : append(text, [], {}, "hooks");
  for (const [event, groups] of Object.entries(wanted)) {
    const present = hooksIn(edited)?.[event];
    if (present === undefined) edited = append(edited, ["hooks"], groups, event);
    else if (!Array.isArray(present)) throw new Error(`its hooks for ${event} are not a list`);
    else for (const group of groups) edited = append(edited, ["hooks", event], group);
  }
  return edited;
}

/** Each of ours goes with whatever held only that: its group, its event, or `hooks` itself. */
export function removeHooks(text: string): string {
  const hooks = hooksIn(text) ?? {};
  for (const [event, value] of Object.entries(hooks)) {
    const groups = groupsSchema.safeParse(value).data ?? [];
    const index = groups.findIndex((group) => group.hooks?.some(isOurs));
    const members = groups[index]?.hooks;
    if (members === undefined) continue;
    const path = ["hooks", event, index, "hooks", members.findIndex(isOurs)];
    const depth =
      members.length > 1 ? 5 : groups.length > 1 ? 3 : Object.keys(hooks).length > 1 ? 2 : 1;
    const holders = [1, 2, 3].filter((one) => one >= depth).map((one) => path.slice(0, one));
    return removeHooks(cut(text, holders.find((holder) => !holdsComment(text, holder)) ?? path));
  }
  return text;
}

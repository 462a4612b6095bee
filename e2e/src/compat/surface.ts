import { readFileSync } from "node:fs";
import { configJsonSchema } from "@homeward/cli/config/schema.ts";
import { createProgram } from "@homeward/cli/program/run-program.ts";
import type { Command } from "commander";
import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const ENTRY_POINTS = {
  "@homeward/sdk": "sdk/src/index.ts",
  "homeward/sdk": "sdk/src/index.ts",
  "homeward/channel": "adapter/src/channel.ts",
  "homeward/channel-tests": "adapter/src/channel-tests/index.ts",
};

/** Each export, command, flag and config key that a program may rely on, one to a line. */
export function listSurface(): string[] {
  const lines = [
    ...listExports(),
    ...listCommand(createProgram(), "homeward"),
    ...listKeys(configJsonSchema(), "config"),
  ];
  return [...new Set(lines)];
}

function listExports(): string[] {
  return Object.entries(ENTRY_POINTS).flatMap(([entry, file]) => {
    const source = readFileSync(new URL(`../../../${file}`, import.meta.url), "utf8");
    return [...source.matchAll(/export (?:type )?\{([^}]*)\}/g)]
      .flatMap(([, names = ""]) => names.match(/\w+(?=\s*(?:,|$))/g) ?? [])
      .map((name) => `${entry} exports ${name}`);
  });
}

function listCommand(command: Command, name: string): string[] {
  const needed = command.registeredArguments.filter(({ required }) => required).length;
  const counts = [0, ...command.registeredArguments.map((_, index) => index + 1)];
  return [
    ...counts.slice(needed).map((count) => `${name} runs with ${count} arguments`),
    ...command.options.flatMap(({ long, required, argChoices }) => [
      `${name} ${long}${required ? " VALUE" : ""}`,
      ...(argChoices ?? []).map((choice) => `${name} ${long} ${choice}`),
    ]),
    ...command.commands.flatMap((each) => listCommand(each, `${name} ${each.name()}`)),
  ];
}

function listKeys(schema: unknown, path: string): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  const {
    oneOf,
    anyOf,
    properties = {},
    additionalProperties,
    items,
    required,
    ...leaf
  } = schema as Schema;
  const options = oneOf ?? anyOf;
  if (options) return options.flatMap((option) => listKeys(option, path));

  const channelType = (properties.type as Schema | undefined)?.const;
  const here = channelType === undefined ? path : `${path}(${channelType})`;
  return [
    ...(leaf.enum ?? [leaf.type]).map((value) => `${here} may be ${value}`),
    ...(leaf.default === undefined ? [] : [`${here} defaults to ${JSON.stringify(leaf.default)}`]),
    ...Object.entries(properties).flatMap(([key, value]) => [
      ...listKeys(value, `${here}.${key}`),
      ...(required?.includes(key) ? [] : [`${here}.${key} may be left out`]),
    ]),
    ...listKeys(additionalProperties, `${here}.*`),
    ...listKeys(items, `${here}[]`),
  ];
}

import { describeError } from "@homeward/base";
import { z } from "zod";
import type { ModuleConfig } from "../../chat/config.ts";
import type { ChannelHost, CreatePlatform, Platform } from "../../chat/platform.ts";
import type { Message } from "../../chat/turns/message.ts";

/** Room for the longest label, a reopened code fence, a marker, and some text. */
const MIN_LIMIT = 500;
/** However it is encoded, this stays within the largest request that a daemon takes. */
const MAX_PROMPT_LENGTH = 100_000;
/** The most that `homeward allow` takes. */
const MAX_SENDER_ID_LENGTH = 200;
const MAX_FIELD_LENGTH = 2048;

const aFunction = z.custom((value) => typeof value === "function", "must be a function");
const platformShape = z.object({
  isPublic: z.boolean(),
  send: aFunction,
  dialect: z.object({
    limit: z.object({ size: z.int().min(MIN_LIMIT), unit: z.enum(["characters", "bytes"]) }),
    escape: aFunction,
  }),
});

const field = z.string().max(MAX_FIELD_LENGTH);
const messageShape = z
  .object({
    id: field.min(1),
    sentAtMs: z.int(),
    thread: field.min(1),
    address: field,
    sender: z.object({ id: z.string().min(1).max(MAX_SENDER_ID_LENGTH), name: field }),
    direct: z.boolean().optional(),
    groupId: field.optional(),
    mentioned: z.boolean().optional(),
    prompt: z.string().max(MAX_PROMPT_LENGTH),
    typed: z.string().max(MAX_PROMPT_LENGTH).optional(),
    quoted: z.string().max(MAX_PROMPT_LENGTH).optional(),
    attachments: z
      .array(z.object({ kind: z.enum(["image", "file"]), name: field.optional(), ref: field }))
      .optional(),
  })
  .refine(({ prompt, quoted, attachments }) => prompt || quoted || attachments?.length, {
    path: ["prompt"],
    error: "must not be empty",
  });

/** A third party's channel, from the file that the config names. */
export async function loadModulePlatform(
  config: ModuleConfig,
  name: string,
  loadModule: (specifier: string) => Promise<unknown>,
): Promise<(host: ChannelHost) => Platform> {
  function fail(cause: unknown): never {
    const where = `The channel ${name} cannot be loaded from ${config.module}`;
    throw new Error(`${where}: ${describeError(cause)}`, { cause });
  }

  const exported = (await loadModule(config.module).catch(fail)) as { default?: unknown };
  return (host) => {
    try {
      return createChecked(exported.default, config.options, host);
    } catch (cause) {
      return fail(cause);
    }
  };
}

function createChecked(
  create: unknown,
  options: ModuleConfig["options"],
  host: ChannelHost,
): Platform {
  if (typeof create !== "function") throw new Error("Its default export must be a function.");
  const platform = (create as CreatePlatform)(options, {
    ...host,
    receive: (message) => host.receive(checked(message)),
  });
  const { error } = platformShape.safeParse(platform);
  if (error) throw new Error(`It must return a platform.\n${z.prettifyError(error)}`);
  return platform;
}

function checked(message: Message): Message {
  const { data, error } = messageShape.safeParse(message);
  if (error) throw new Error(`This is not a message.\n${z.prettifyError(error)}`);
  return data;
}

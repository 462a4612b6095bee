import type { ChannelContext } from "../channels/channel.ts";
import type { Credentials, LoginDialog, Platform } from "../chat/platform.ts";
import { isChatPlatform, loadPlatform } from "./chat-platforms.ts";
import type { ChannelConfig, Loaders } from "./platforms.ts";

export type PlatformTools = Pick<ChannelContext, "clock" | "fetch" | "log"> &
  Required<Pick<Loaders, "loadModule" | "readCredentials">>;

/** What the platform's `check` saw. Undefined if it has none. It throws if anything is wrong. */
export async function checkChatPlatform(
  name: string,
  config: ChannelConfig,
  tools: PlatformTools,
): Promise<string | undefined> {
  return (await openDetached(name, config, tools))?.check?.();
}

/** Undefined if the platform has no login. */
export async function logInToChatPlatform(
  name: string,
  config: ChannelConfig,
  tools: PlatformTools,
  dialog: LoginDialog,
): Promise<Credentials | undefined> {
  return (await openDetached(name, config, tools))?.login?.(dialog);
}

/** A platform with no chat behind it, which can be used beside the one that a daemon runs. */
async function openDetached(
  name: string,
  config: ChannelConfig,
  tools: PlatformTools,
): Promise<Platform | undefined> {
  if (!isChatPlatform(config)) return undefined;
  const { basicHost } = await import("../chat/host.ts");
  const createPlatform = await loadPlatform(config, name, tools.loadModule);
  const stored = new Map<string, string>();

  function refuse(): never {
    throw new Error("The channel is not running here, so it takes no messages.");
  }

  return createPlatform({
    ...{ ...basicHost(tools), receive: refuse, press: refuse, moveChat: refuse },
    storage: {
      get: (key) => stored.get(key),
      set: (key, value) => void stored.set(key, value),
      delete: (key) => void stored.delete(key),
    },
    credentials: () => tools.readCredentials(name),
  });
}

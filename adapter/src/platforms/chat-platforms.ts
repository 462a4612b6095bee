import type { z } from "zod";
import { moduleSchema } from "../chat/config.ts";
import type { ChannelHost, Platform } from "../chat/platform.ts";
import { dingtalkSchema } from "./dingtalk/config.ts";
import { dwsSchema } from "./dws/config.ts";
import { feishuSchema } from "./feishu/config.ts";
import { qqSchema } from "./qq/config.ts";
import { slackSchema } from "./slack/config.ts";
import { telegramSchema } from "./telegram/config.ts";
import { wecomSchema } from "./wecom/config.ts";
import { weixinSchema } from "./weixin/config.ts";

/** Every start loads these, so a platform's config.ts imports none of its other files. */
export const CHAT_SCHEMAS = [
  telegramSchema,
  slackSchema,
  dingtalkSchema,
  feishuSchema,
  dwsSchema,
  wecomSchema,
  qqSchema,
  weixinSchema,
  moduleSchema,
] as const;

type ChatPlatformConfig = z.output<(typeof CHAT_SCHEMAS)[number]>;

/** Imports a third party's channel, as the config file names it. */
export type LoadModule = (specifier: string) => Promise<unknown>;

export function isChatPlatform(config: { type: string }): config is ChatPlatformConfig {
  return CHAT_SCHEMAS.some(({ shape }) => shape.type.value === config.type);
}

/** A platform's code and libraries are loaded here, and so only if it is configured. */
export async function loadPlatform(
  config: ChatPlatformConfig,
  name: string,
  loadModule: LoadModule,
): Promise<(host: ChannelHost) => Platform> {
  switch (config.type) {
    case "telegram":
      return (await import("./telegram/platform.ts")).createTelegram.bind(null, config);
    case "slack":
      return (await import("./slack/platform.ts")).createSlack.bind(null, config);
    case "dingtalk":
      return (await import("./dingtalk/platform.ts")).createDingTalk.bind(null, config);
    case "feishu":
      return (await import("./feishu/platform.ts")).createFeishu.bind(null, config);
    case "dws":
      return (await import("./dws/platform.ts")).createDws.bind(null, config);
    case "wecom":
      return (await import("./wecom/platform.ts")).createWeCom.bind(null, config);
    case "qq":
      return (await import("./qq/platform.ts")).createQq.bind(null, config);
    case "weixin":
      return (await import("./weixin/platform.ts")).createWeixin.bind(null, config);
    case "module":
      return (await import("./module/platform.ts")).loadModulePlatform(config, name, loadModule);
  }
}

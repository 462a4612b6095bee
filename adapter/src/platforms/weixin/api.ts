import { randomInt } from "node:crypto";
import { z } from "zod";
import type { ChannelHost } from "../../chat/platform.ts";
import { type Answer, type Call, NotSent, request } from "../../chat/wire/request.ts";
import type { WeixinConfig } from "./config.ts";

/** The release of the maker's own client whose protocol this one speaks. */
const VERSION = [2, 4, 9];
const STALE_TOKEN = -14;

export const WEIXIN_HOSTS = ["*.weixin.qq.com", "*.wechat.com"];
export const APP_HEADERS = {
  "iLink-App-Id": "bot",
  "iLink-App-ClientVersion": String(VERSION.reduce((number, byte) => number * 256 + byte)),
};

const statusSchema = z.object({
  ret: z.number().optional(),
  errcode: z.number().optional(),
  errmsg: z.string().optional(),
});

export interface WeixinAnswer extends Answer {
  /** 0 for success. A refusal has status 200 too. Undefined if the answer is not the API's. */
  code: number | undefined;
  reason: string;
}

/** Nothing can be sent or received until someone logs in. */
export class LoggedOut extends NotSent {}

export interface WeixinApi {
  /** It changes with each login. Throws `LoggedOut` if there is none. */
  token(): string;
  /** Throws `LoggedOut` if Weixin no longer takes the token. */
  call(method: string, body: object, options?: Call): Promise<WeixinAnswer>;
}

export function endpoint(baseUrl: string, method: string): string {
  return `${baseUrl.replace(/\/+$/, "")}/ilink/bot/${method}`;
}

export function createApi(
  config: WeixinConfig,
  host: Pick<ChannelHost, "fetch" | "credentials">,
): WeixinApi {
  const remedy = config.token
    ? "Remove the channel's token, and run homeward login with the channel's name."
    : "Run homeward login with the channel's name.";

  function login(): { token: string; baseUrl: string } {
    const { token, baseUrl = config.baseUrl } = config.token ? config : (host.credentials() ?? {});
    if (!token) throw new LoggedOut(`Weixin is not logged in. ${remedy}`);
    return { token, baseUrl };
  }

  async function call(method: string, body: object, options?: Call): Promise<WeixinAnswer> {
    const { token, baseUrl } = login();
    const answer = await request(host.fetch, endpoint(baseUrl, method), {
      ...options,
      headers: {
        ...APP_HEADERS,
        Authorization: `Bearer ${token}`,
        AuthorizationType: "ilink_bot_token",
        "X-WECHAT-UIN": btoa(String(randomInt(2 ** 32))),
      },
      json: { ...body, base_info: { channel_version: VERSION.join(".") } },
    });
    const { data } = statusSchema.safeParse(answer.status === 200 ? answer.json : undefined);
    if (answer.status === 401 || data?.errcode === STALE_TOKEN || data?.ret === STALE_TOKEN) {
      throw new LoggedOut(`Weixin's login has expired. ${remedy}`);
    }
    const code = data && (data.ret || data.errcode || 0);
    const what = code ? `${code} ${data?.errmsg ?? ""}`.trim() : `with status ${answer.status}`;
    return { ...answer, code, reason: `Weixin answered ${what}.` };
  }

  return { token: () => login().token, call };
}

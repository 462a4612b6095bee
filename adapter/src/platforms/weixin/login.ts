import { SECOND_MS } from "@homeward/base";
import { z } from "zod";
import type { ChannelHost, Credentials, LoginDialog } from "../../chat/platform.ts";
import { isOnHosts } from "../../chat/wire/download.ts";
import { NotSent, request } from "../../chat/wire/request.ts";
import { APP_HEADERS, endpoint, WEIXIN_HOSTS } from "./api.ts";
import type { WeixinConfig } from "./config.ts";

const MAX_CODES = 3;
const POLL_GAP_MS = SECOND_MS;
/** Weixin holds a poll for about 35 seconds. */
const POLL_LIMIT_MS = 45 * SECOND_MS;

const codeSchema = z.object({ qrcode: z.string(), qrcode_img_content: z.string() });
const optional = z.string().optional();
const statusSchema = z.object({
  status: z.string(),
  redirect_host: optional,
  bot_token: optional,
  baseurl: optional,
  ilink_bot_id: optional,
  ilink_user_id: optional,
});
type Status = z.output<typeof statusSchema>;

/** Shows QR codes until one is scanned and confirmed on a phone. */
export async function logIn(
  config: WeixinConfig,
  host: Pick<ChannelHost, "fetch" | "after" | "credentials">,
  dialog: LoginDialog,
): Promise<Credentials> {
  if (config.token) throw new Error("The channel's token would be used instead. Remove it first.");

  async function get<Result>(url: string, schema: z.ZodType<Result>): Promise<Result> {
    const call = { headers: APP_HEADERS, signal: dialog.signal, timeLimitMs: POLL_LIMIT_MS };
    const { status, json } = await request(host.fetch, url, call);
    const parsed = schema.safeParse(json);
    if (!parsed.success) throw new Error(`Weixin's answer, with status ${status}, makes no sense.`);
    return parsed.data;
  }

  /** The token will be sent wherever Weixin says, so that must be a host of its own. */
  function trusted(url: string): string {
    if (isOnHosts(url, [...WEIXIN_HOSTS, config.baseUrl])) return url;
    throw new Error(`The login was sent on to ${URL.parse(url)?.host}, which is not Weixin's.`);
  }

  /** Gateways cut a held poll short, which is no reason to lose a scan. */
  function poll(baseUrl: string, query: Record<string, string>): Promise<Status> {
    const url = endpoint(baseUrl, `get_qrcode_status?${new URLSearchParams(query)}`);
    return get(url, statusSchema).catch((error) => {
      dialog.signal.throwIfAborted();
      if (error instanceof NotSent) throw error;
      return { status: "wait" };
    });
  }

  function credentialsOf({ bot_token, baseurl, ilink_bot_id, ilink_user_id }: Status): Credentials {
    if (!bot_token) throw new Error("Weixin confirmed the login, but gave no token. Try again.");
    const baseUrl = trusted(baseurl || config.baseUrl);
    if (ilink_user_id) dialog.say(`Your id, for allowedUsers, is ${ilink_user_id}`);
    return { token: bot_token, baseUrl, botId: ilink_bot_id ?? "", userId: ilink_user_id ?? "" };
  }

  function existingLogin(): Credentials {
    const credentials = host.credentials();
    if (credentials) return credentials;
    throw new Error(
      "Weixin says that the bot is connected already. Remove it there, and try again.",
    );
  }

  /** Undefined if the code is spent. */
  async function awaitScan(qrcode: string): Promise<Credentials | undefined> {
    let baseUrl = config.baseUrl;
    let query: { qrcode: string; verify_code?: string } = { qrcode };
    let wasScanned = false;
    for (;;) {
      const answer = await poll(baseUrl, query);
      switch (answer.status) {
        case "confirmed":
          return credentialsOf(answer);
        case "binded_redirect":
          return existingLogin();
        case "expired":
          return void dialog.say("That code has expired.");
        case "verify_code_blocked":
          return void dialog.say("That was too many wrong numbers for this code.");
        case "need_verifycode": {
          const wrong = query.verify_code === undefined ? "" : "That was not it. ";
          const verify_code = await dialog.ask(`${wrong}Type the number that your phone shows: `);
          query = { qrcode, verify_code };
          continue;
        }
        case "scaned_but_redirect":
          if (!answer.redirect_host) break;
          baseUrl = trusted(`${new URL(baseUrl).protocol}//${answer.redirect_host}`);
          break;
        case "scaned":
          if (!wasScanned) dialog.say("Scanned. Confirm it on your phone.");
          wasScanned = true;
          query = { qrcode };
      }
      await new Promise<void>((resolve) => host.after(POLL_GAP_MS, resolve));
    }
  }

  for (let codes = 0; codes < MAX_CODES; codes++) {
    const code = await get(endpoint(config.baseUrl, "get_bot_qrcode?bot_type=3"), codeSchema);
    dialog.say("Scan this with Weixin on your phone.");
    dialog.showCode(code.qrcode_img_content);
    const credentials = await awaitScan(code.qrcode);
    if (credentials) return credentials;
  }
  throw new Error(`None of ${MAX_CODES} codes was confirmed. Run the command again.`);
}

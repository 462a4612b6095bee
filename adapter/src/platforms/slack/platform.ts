import { describeError, HOUR_MS, SECOND_MS, within } from "@homeward/base";
import { SocketModeClient } from "@slack/socket-mode";
import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import { getGlobalDispatcher } from "undici";
import { escapeEntities } from "../../chat/outbox/escape-sparingly.ts";
import type { ChannelHost, Platform } from "../../chat/platform.ts";
import type { Link } from "../../chat/wire/link.ts";
import type { SlackConfig } from "./config.ts";
import { explained, readFailure } from "./failures.ts";
import { createMedia } from "./files.ts";
import { createTransport } from "./messages.ts";
import { type Bot, readEvent, readPress } from "./read-event.ts";

const REQUEST_LIMIT_MS = 30 * SECOND_MS;
/** Slack wants its acknowledgement within three seconds. */
const NAME_LIMIT_MS = 1.5 * SECOND_MS;
const NAME_LIFE_MS = HOUR_MS;

const ignore = (): void => {};
/** The SDK's own would print to the terminal. What matters comes back as an error or an event. */
const logger: Logger = {
  ...{ debug: ignore, info: ignore, warn: ignore, error: ignore },
  ...{ setLevel: ignore, setName: ignore, getLevel: () => LogLevel.ERROR },
};

interface Envelope {
  type: string;
  body: unknown;
  ack(): Promise<void>;
}

export function createSlack(config: SlackConfig, host: ChannelHost): Platform {
  const { appToken, botToken, baseUrl } = config;
  const options: WebClientOptions = {
    slackApiUrl: baseUrl,
    fetch: host.fetch,
    timeout: REQUEST_LIMIT_MS,
    // The SDK would otherwise repeat a post whose answer was lost, and sleep through a rate limit.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
  const web = new WebClient(botToken, { ...options, logger });
  let bot: Bot | undefined;

  async function signIn(): Promise<Bot> {
    const { user_id = "", user = "", team = "" } = await explained(web.auth.test());
    bot = { id: user_id, name: `@${user}`, team };
    return bot;
  }

  /** An event has no name in it. A message is not held up, or lost, for the want of one. */
  async function nameOf(user: string): Promise<string> {
    const known = host.storage.get(`name:${user}`);
    if (known !== undefined) return known;
    const found = await within(host, NAME_LIMIT_MS, web.users.info({ user })).catch(ignore);
    const name = found?.user?.profile?.display_name || found?.user?.real_name || user;
    host.storage.set(`name:${user}`, name, NAME_LIFE_MS);
    return name;
  }

  async function takeEvent(body: unknown, us: Bot, link: Link): Promise<void> {
    const message = readEvent(body, us);
    if (message === undefined) return;
    const { id } = message.sender;
    const name = message.direct ? id : await nameOf(id);
    link.signal.throwIfAborted();
    host.receive({ ...message, sender: { id, name } });
  }

  function takePress(body: unknown): void {
    const press = readPress(body);
    if (press === undefined) return;
    const { accepted, text } = host.press(press);
    if (accepted) return;
    const place = { channel: press.channel, thread_ts: press.threadTs, user: press.senderId };
    web.chat.postEphemeral({ ...place, text: escapeEntities(text) }).catch(ignore);
  }

  async function connect(link: Link): Promise<void> {
    const us = await signIn();
    link.signal.throwIfAborted();
    const socket = new SocketModeClient({
      appToken,
      logger,
      clientOptions: options,
      // Its own redial ends the process with an unhandled rejection if the token has been revoked.
      autoReconnectEnabled: false,
      // Its own dispatcher knows nothing of a proxy.
      dispatcher: getGlobalDispatcher(),
    });
    let inOrder = Promise.resolve();

    async function take({ type, body, ack }: Envelope): Promise<void> {
      if (link.signal.aborted) return;
      if (type === "events_api") await takeEvent(body, us, link);
      if (type === "interactive") takePress(body);
      await ack();
    }

    socket.on("slack_event", (envelope: Envelope) => {
      inOrder = inOrder
        .then(() => take(envelope))
        .catch((error) => link.drop(`A message could not be taken: ${describeError(error)}`));
    });
    socket.on("disconnected", () => link.drop("The connection to Slack closed."));
    link.signal.addEventListener("abort", () => socket.disconnect());
    await socket.start().catch((error) => {
      const failure = readFailure(error, "appToken");
      link.drop(failure.reason, "retryAfterMs" in failure ? failure : {});
    });
  }

  return {
    ...createTransport(web),
    isPublic: false,
    connect,
    media: createMedia(config, web, host),
    // Slack posts what is sent to a user's id in the app's direct chat with them.
    addressOf: (id) =>
      /^[UW][A-Z\d]+$/i.test(id) ? JSON.stringify({ channel: id.toUpperCase() }) : undefined,
    account: () => bot?.name,
    // Slack keeps a message that starts with a slash to itself.
    commandPrefix: () => bot && `${bot.name} `,
    async check(): Promise<string> {
      const { name, team } = await signIn();
      // This gives an address to dial, and opens nothing.
      const app = new WebClient(appToken, { ...options, logger });
      await explained(app.apps.connections.open(), "appToken");
      return `Signed in as ${name} in ${team}.`;
    },
  };
}

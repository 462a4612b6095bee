import type { Channel, ChannelContext } from "../../../channels/channel.ts";
import { senderKey } from "../../../channels/senders.ts";
import { renderPrompt } from "../../../channels/untrusted-text.ts";
import { createChatChannel } from "../../../chat/chat-channel.ts";
import type { ChatConfig } from "../../../chat/config.ts";
import type { Message } from "../../../chat/turns/message.ts";
import { createCommentTransport } from "../../../pulls/forge/comment-transport.ts";
import { createEventStore } from "../../../pulls/inbox/event-store.ts";
import type { Client } from "../client.ts";
import { eventKeyOf } from "./lane.ts";
import { type Mention, valueOrThrow, withoutMention } from "./mentions.ts";
import { createTodoReader } from "./todos.ts";
import { noteComments } from "./transport.ts";

const MAX_QUOTED_LENGTH = 60_000;

/** With no private path there is nothing to route, so the channel is a chat of mentions. */
export function createMentionChannel(
  config: ChatConfig & { pollInterval: number },
  context: ChannelContext,
  client: Client,
): Channel {
  const events = createEventStore(context);
  let me: string | undefined;

  return createChatChannel(config, context, (host) => {
    const readTodos = createTodoReader(client, context, {
      // It is an event if this channel had a private path until its last start.
      prepare: (mention) =>
        events.isStored(eventKeyOf(mention)) ? undefined : toMessage(mention, me ?? ""),
      store: (message) => host.receive(message),
    });
    return {
      ...createCommentTransport(noteComments(client), context.clock),
      isPublic: true,
      polling: {
        intervalMs: config.pollInterval,
        async collect({ signal }): Promise<void> {
          me = valueOrThrow(await client.user()).username;
          await readTodos(me, signal);
        },
      },
      account: () => me,
      // Without the mention we would not hear it, and GitLab would run /approve as its own command.
      commandPrefix: () => me && `@${me} `,
    };
  });
}

function toMessage({ id, atMs, address, username, body, url }: Mention, me: string): Message {
  const subject = address.type === "Issue" ? "issue" : "merge request";
  const omitted = body.length - MAX_QUOTED_LENGTH;
  return {
    id,
    sentAtMs: atMs,
    thread: JSON.stringify(address),
    address: JSON.stringify(address),
    sender: { id: senderKey(username), name: username },
    prompt: renderPrompt(
      [`@${username} mentioned you on a GitLab ${subject}: ${url}`],
      [
        { untrusted: body.slice(0, MAX_QUOTED_LENGTH) },
        ...(omitted > 0 ? [`${omitted} more characters are left out. Read them at the link.`] : []),
        "Your final reply is posted there as a note. To post nothing, reply with exactly <no-reply/>.",
      ],
    ),
    typed: withoutMention(body, me),
  };
}

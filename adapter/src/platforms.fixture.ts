// Stand-ins for chat platforms, for the tests that run them against the real daemon.

export { shownMarkdown } from "./chat/outbox/markdown.fixture.ts";
export { readNews } from "./chat/watch/read-news.ts";
export { startChatServer } from "./platforms/module/chat-server.fixture.ts";
export { startBotApi } from "./platforms/telegram/bot-api.fixture.ts";

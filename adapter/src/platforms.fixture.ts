// Stand-ins for chat platforms, for the tests that run them against the real daemon.
export { startChatServer } from "./chat/chat-server.fixture.ts";
export { shownMarkdown } from "./core/markdown.fixture.ts";
export { startBotApi } from "./telegram/bot-api.fixture.ts";

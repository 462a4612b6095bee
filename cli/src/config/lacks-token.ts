/** Whether one of the config's notices says that the variable with this channel's token is not set. */
export function lacksToken(notices: readonly string[], channelName: string): boolean {
  return notices.some((notice) => notice.startsWith(`channels.${channelName}.token `));
}

export const RELAY_KEYS = {
  marker: "qwen.channel.prompt",
  intent: "qwen.daemon.channelBoundRelay",
  credential: "qwen.daemon.channelPromptAuthorization",
};

export function relayed(credential: string): { _meta: Record<string, unknown> } {
  const { marker, intent, credential: credentialKey } = RELAY_KEYS;
  return { _meta: { [marker]: true, [intent]: true, [credentialKey]: credential } };
}

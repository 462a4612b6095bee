export const SCHEMA_FILE_NAME = "config.schema.json";

/** What `serve` writes where there is no config file. */
export const STARTER_CONFIG = `# yaml-language-server: $schema=${SCHEMA_FILE_NAME}
#
# Homeward reads this file when it starts. $NAME is an environment variable, and ~ is your home.
# Check it with: homeward doctor

# claude, codex, gemini, qwen, opencode or copilot. Left out, it is the first that is installed.
# defaultAgent: claude

# Any other program that speaks ACP, or a preset with changes.
# agents:
#   qwen: { command: qwen, args: [--acp], env: {}, mode: default }

# Where sessions may run. homeward run and homeward follow add their directory by themselves.
# workspaces:
#   - { cwd: ~/src/widgets, trusted: true }

# How you are told when something needs you. homeward status has the same list.
notify:
  desktop: true
  # fixes: true # also tell of each finished fix
  # command: [my-notifier] # reads a line of JSON for each item
  # channel: telegram

channels:
  github:
    type: github
    token: $GITHUB_TOKEN
    # useLocalGh: true # with no token, use the login of the gh command
    # baseUrl: https://HOST/api/v3 # for Enterprise Server
    pollInterval: 60000 # milliseconds

    # Comments and reviews go to the session that is bound to the pull request, and so do these.
    # There are three more: behind_base, ci_passed and ready_to_merge.
    deliverToBoundSessions: true
    prWatchEvents: [ci_failure, merge_conflict, head_change, state_change]
    # rerunFailed: infrastructure # or once: re-run failed jobs before waking the agent
    # wakeInstructions: Run the tests, push, and answer the thread.

    # Whose words may reach your agent: writers (those who can push), allowlist, pairing or open.
    senderPolicy: writers
    allowedUsers: []
    # A bot is heard only if it is listed here.
    allowedBots:
      - chatgpt-codex-connector
      - claude
      - coderabbitai
      - copilot-pull-request-reviewer
      - cursor
      - gemini-code-assist
      - greptile-apps
      - sourcery-ai

    # When no session follows a thread, answer on GitHub, under your name.
    publicReplies: false

  # gitlab: { type: gitlab, token: $GITLAB_TOKEN, deliverToBoundSessions: true, senderPolicy: writers }
  # forge: { type: gitea, baseUrl: "https://HOST", token: $GITEA_TOKEN, deliverToBoundSessions: true }
  # telegram: { type: telegram, token: $TELEGRAM_TOKEN, allowedUsers: ["42"], multiSession: true }
`;

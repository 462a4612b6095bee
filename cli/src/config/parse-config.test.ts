// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the config file has this syntax too
import { homedir } from "node:os";
import { describe, expect, test } from "vitest";
import { parseConfig } from "./parse-config.ts";
import { STARTER_CONFIG } from "./starter.ts";

const parse = (text: string, env = {}) => parseConfig(text, "config.yaml", env);
const GITHUB = "channels:\n  github:\n    type: github\n    token: ghp_secret\n";

function problemWith(text: string, env = {}) {
  try {
    parse(text, env);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("It was accepted.");
}

test("the starter delivers in private, never replies in public, and hears review bots", () => {
  const { file, notices } = parse(STARTER_CONFIG, { GITHUB_TOKEN: "ghp_secret" });
  expect(notices).toEqual([]);
  expect(file.channels.github).toMatchObject({
    token: "ghp_secret",
    deliverToBoundSessions: true,
    prWatchEvents: ["ci_failure", "merge_conflict", "head_change", "state_change"],
    publicReplies: false,
    allowedBots: expect.arrayContaining(["coderabbitai", "copilot-pull-request-reviewer"]),
  });
});

test.each(["", "# nothing yet\n", "channels:\nagents:\nworkspaces:\n", "{}"])(
  "%j is a config with nothing in it",
  (text) => expect(parse(text).file).toMatchObject({ channels: {}, agents: {}, workspaces: [] }),
);

describe("a mistake is named with its line", () => {
  test.each([
    ["\nchanels: {}", 'line 2: unknown key "chanels". The nearest known key is "channels".'],
    [
      "channels:\n  bot:\n    type: telegram\n    token: '1:a'\n    model: any",
      `line 5: "model" is a key of Qwen Code's that Homeward does not support: set it in the agent's`,
    ],
    ["DEFAULTAGENT: qwen", 'The nearest known key is "defaultAgent".'],
    [
      `${GITHUB}    pollIntervall: 60000`,
      'line 5: unknown key "pollIntervall" in channels.github. The nearest known key is "pollInterval".',
    ],
    [
      "workspaces:\n  - cwd: /a\n  - cwd: /b\n    trustd: true",
      'line 4: unknown key "trustd" in workspaces[1]. The nearest known key is "trusted".',
    ],
    ['{\n"agents": {\n"qwen": {\n"arg": []}}}', 'line 4: unknown key "arg" in agents.qwen.'],
    [`${GITHUB}    pollInterval: 60s`, "line 5: channels.github.pollInterval must be a number"],
    [
      `${GITHUB}    publicReplies: yes`,
      "line 5: channels.github.publicReplies must be true or false",
    ],
    [`${GITHUB}    senderPolicy: Writers`, "line 5: channels.github.senderPolicy must be one of:"],
    [`${GITHUB}    baseUrl: "javascript:alert(1)"`, "line 5: channels.github.baseUrl"],
    [`${GITHUB}    baseUrl: "https://git\\thub.test/api/v3"`, "line 5: channels.github.baseUrl"],
    ["workspaces:\n  - trusted: true", "line 2: workspaces[0].cwd is missing."],
    ["defaultAgent: qwne", 'line 1: no agent is named "qwne". The nearest known agent is "qwen".'],
    ["agents:\n  mine: { args: [] }", "line 2: agents.mine needs a command"],
    ["agents: {}\nagents: {}", "line 2: this is not valid YAML. Map keys must be unique."],
    ["agents:\n\tqwen: {}", "line 2: this is not valid YAML. Tabs are not allowed"],
    ["{}\n---\n{}", "line 2: a second document begins."],
    ["allowedHosts: [*.example.test]", "line 1: a value that starts with * is an alias."],
    ["agents: &loop\n  again: *loop", "line 2: a value that starts with * is an alias."],
    [`agents: ${"[".repeat(100)}${"]".repeat(100)}`, "line 1: it nests over 32 levels deep."],
    ["agents:\n\u00a0\u00a0qwen: {}", "line 2: it has a no-break space."],
    ["defaultAgent:\u00a0qwen", "line 1: it has a no-break space."],
    ["```yaml\nagents: {}\n```", "line 1: it has a Markdown code fence."],
    ["channels:\n  work: { type: GitHub }", "line 2: channels.work.type must be one of: github,"],
    ["channels:\n  github: { token: a }", "line 2: channels.github.type is missing."],
    ["maxLiveSessions: 0", "line 1: maxLiveSessions must be at least 1."],
    ['defaultAgent: ""', "line 1: defaultAgent must not be empty."],
    ["- a list", "line 1: the file must be a map of keys and values."],
  ])("%j", (text, message) => expect(problemWith(text)).toContain(message));

  test("and several are all named, in the file's order", () => {
    expect(problemWith("zzz: 1\nmaxLiveSessions: many").split("\n")).toEqual([
      expect.stringContaining('config.yaml, line 1: unknown key "zzz".'),
      expect.stringContaining("config.yaml, line 2: maxLiveSessions must be a number"),
    ]);
  });

  test.each([
    `${GITHUB}   token: ghp_secret: x`,
    `${GITHUB}    allowedUsers: ghp_secret`,
    '{"token": "x"} ghp_secret',
  ])("but no value is quoted: %j", (text) => expect(problemWith(text)).not.toContain("ghp_secret"));
});

describe("the environment", () => {
  test.each([
    ["$NAME", "value"],
    ["$NAME/bin", "value/bin"],
    ["--key=${NAME}!", "--key=value!"],
    ["$$NAME", "$NAME"],
    ["echo $${NAME}", "echo ${NAME}"],
    ["pa$NAME $5", "pa$NAME $5"],
    ["~/bin", `${homedir()}/bin`],
    ["a~b", "a~b"],
  ])("makes %s read as %s", (written, read) => {
    const text = JSON.stringify({ agents: { qwen: { args: [written] } } });
    expect(parse(text, { NAME: "value\r\n" }).file.agents.qwen!.args).toEqual([read]);
  });

  test("without GitHub's token leaves that channel with none, and says so unless gh has one", () => {
    const text = "channels:\n  github:\n    type: github\n    token: $WORK_TOKEN\n";
    const { file, notices } = parse(text);
    expect(file.channels.github).toMatchObject({ type: "github", token: undefined });
    expect(notices).toEqual([expect.stringContaining("$WORK_TOKEN, which is not set")]);
    expect(parse(`${text}    useLocalGh: true`).notices).toEqual([]);
  });

  test("without a webhook's secret turns that channel off, rather than take the name for it", () => {
    const { file, notices } = parse(`${GITHUB}    webhookPort: 0\n    webhookSecret: $HOOK`);
    expect(file.channels).toEqual({});
    expect(notices).toEqual([expect.stringMatching(/^The channel github is off: .*\$HOOK/)]);
  });

  test("without any other variable is an error", () => {
    expect(problemWith("workspaces:\n  - cwd: $SRC/widgets")).toBe(
      "config.yaml, line 2: workspaces[0].cwd reads $SRC, which is not set.",
    );
  });
});

test("the secrets of channels and daemons are withheld from agents, even while a channel is off", () => {
  const config = {
    channels: {
      github: { type: "github", token: "$GH_TOKEN", webhookPort: 9000, webhookSecret: "$HOOK" },
      off: { type: "telegram", token: "$CHAT", allowedUsers: ["$UNSET"], cwd: "$SRC/widgets" },
    },
    daemons: [{ url: "http://127.0.0.1:1", token: "$BEARER", relayCredential: "$RELAY" }],
    agents: { qwen: { env: { API_KEY: "$MODEL" } } },
  };
  const names = ["GH_TOKEN", "HOOK", "CHAT", "SRC", "BEARER", "RELAY", "MODEL"];
  const env = Object.fromEntries(names.map((name) => [name, `the-value-of-${name}-itself`]));

  expect(parse(JSON.stringify(config), env).withheld).toEqual(["HOOK", "CHAT", "BEARER", "RELAY"]);
});

import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { UsageError } from "../usage-error.ts";
import { type Home, writePrivateFile } from "./home-folder.ts";
import { readText } from "./read-text.ts";

const SECRET_BYTES = 32;

export interface Secrets {
  token: string;
  relayCredential: string;
}

/** Each secret comes from the environment, else from the home folder, where it is made once. */
export function loadSecrets(home: Home): Secrets {
  return {
    token: loadToken(home),
    relayCredential:
      secretFromEnvironment("HOMEWARD_RELAY_CREDENTIAL") ?? storedSecret(home.relayCredentialFile),
  };
}

export function loadToken(home: Home): string {
  return secretFromEnvironment("HOMEWARD_TOKEN") ?? storedSecret(home.tokenFile);
}

export function secretFromEnvironment(
  name: "HOMEWARD_TOKEN" | "HOMEWARD_RELAY_CREDENTIAL",
): string | undefined {
  const text = process.env[name]?.trim();
  return text ? checkSecret(text, name) : undefined;
}

function storedSecret(path: string): string {
  if (!existsSync(path)) writePrivateFile(path, `${randomBytes(SECRET_BYTES).toString("hex")}\n`);
  return checkSecret(readText(path).trim(), path);
}

/** `fetch` would refuse such a header with a message that quotes the secret. */
function checkSecret(secret: string, origin: string): string {
  if (/^[!-~]+$/.test(secret)) return secret;
  throw new UsageError(
    `${origin} must hold one word of printable ASCII, as it is sent in an HTTP header. ` +
      "Correct it, or remove it to have a secret generated.",
  );
}

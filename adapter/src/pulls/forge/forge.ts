import { hostOf } from "@homeward/base";
import type { z } from "zod";
import type { ChannelHealth } from "../../channels/channel.ts";
import { isMarked } from "../../chat/outbox/dialect.ts";
import type { Answer } from "./answer.ts";
import type {
  Author,
  CheckFailure,
  Checks,
  Comment,
  Ejection,
  Probe,
  Review,
  Subject,
} from "./observation.ts";

export interface PrName {
  repository: string;
  number: number;
}

/** Whatever a webhook says about which pull request it concerns. */
export interface WebhookTarget extends Partial<PrName> {
  nodeId?: string;
  head?: string;
}

export interface WebhookFormat {
  /** The header that names the event. */
  eventHeader: string;
  /** The header that holds the secret itself, for a forge that does not sign as GitHub does. */
  secretHeader?: string;
  /** For each event that we act on, the way from its payload to the pull requests to look at. */
  targets: ReadonlyMap<string, z.ZodType<WebhookTarget[]>>;
}

/** The logins of all who may push to a repository. */
export interface Writers {
  certain: string[];
  /** Those of whom this token cannot tell. Each waits for `homeward allow`. */
  doubtful: string[];
}

/** One thing that a channel does with its token, tried once for `doctor`. */
export interface AccessCheck<Ability extends string> {
  ability: Ability;
  /** The login, or the repository. */
  subject: string;
  /** The forge's reason, if it did not work. */
  refusal: string | undefined;
}

export function accessCheck<Ability extends string>(
  ability: Ability,
  subject: string,
  answer: Answer<unknown>,
): AccessCheck<Ability> {
  return { ability, subject, refusal: answer.ok ? undefined : answer.message };
}

/** Bindings go by a link's host, so `root` must have that of the user's own page. */
export function checkLinks(root: string, userPage: string | undefined): AccessCheck<"links">[] {
  const linked = URL.parse(".", userPage)?.href;
  if (linked === undefined || hostOf(linked) === hostOf(root)) return [];
  return [{ ability: "links", subject: root, refusal: `They begin ${linked}` }];
}

/** How a prompt speaks of the forge. */
export interface ForgeWords {
  /** As in "To act on GitHub". */
  name: string;
  /** As in "pull request acme/widgets#7", for a forge that says it otherwise. */
  nameOf?(subject: Subject): string;
  /** The page that lists a pull request's checks. */
  checksUrl(subject: Subject): string;
  /** One sentence that says how to answer in an inline thread. */
  howToReply(subject: Subject): string;
}

/**
 * All that is particular to one forge: a few questions, in neutral terms. Paging, quota and quirks
 * stay inside it, and it leaves out what it cannot do. Calls for different pull requests overlap.
 */
export interface Forge extends ForgeWords {
  /** The host of its links, as a `PrAddress` has it. A binding with another is not this forge's. */
  host: string;
  webhooks: WebhookFormat;
  /** What the forge's clock read when ours read `ourMs`. See `createForgeClock`. */
  timeAt(ourMs: number): number;
  /** One name for all the spellings of a bot. */
  botName?(spelling: string): string;
  /** The login that the token belongs to. It is asked before each poll, so keep the answer. */
  signIn(): Promise<Answer<string>>;
  /** Follows renames. One answer for each name, in order. */
  findPulls(names: readonly PrName[]): Promise<Answer<Subject>[]>;
  /** One answer for each, in order, and each as soon as it is known. */
  probe(subjects: readonly Subject[]): Promise<Answer<Probe>>[];
  /** Every top-level comment written or edited in or after the second of `sinceMs`, oldest first. */
  comments(subject: Subject, sinceMs: number): Promise<Answer<Comment[]>>;
  /** Every review submitted or edited since then. One that is known and unedited may be left out. */
  reviews(
    subject: Subject,
    sinceMs: number,
    isKnown: (nodeId: string) => boolean,
  ): Promise<Answer<Review[]>>;
  /** CI on the pull request's current head. */
  checks(subject: Subject): Promise<Answer<Checks>>;
  /** Adds steps, annotations, the log and the base branch's result. Whatever fails is left out. */
  explainFailure(subject: Subject, checks: Checks): Promise<CheckFailure[]>;
  /** Its latest removal from a merge queue, if that was a setback. */
  ejection?(subject: Subject): Promise<Answer<Ejection | undefined>>;
  /** Runs the failed jobs of a finished run again. */
  rerun?(subject: Subject, runId: string): Promise<Answer<unknown>>;
  /** Those of the review threads that are resolved now. */
  resolvedThreads(subject: Subject, threadIds: readonly string[]): Promise<Answer<string[]>>;
  writers(repository: string): Promise<Answer<Writers>>;
  /** Whether one user may push, for a forge where that is cheaper, or needs fewer rights. */
  canWrite?(repository: string, login: string): Promise<Answer<boolean>>;
  /** How many one request of `probe` asks about, if that is more than a few. */
  pullsInOneProbe?(): number;
  /** How long to leave the forge alone after a poll of so many, for its quota to last. */
  restAfterPollMs?(prs: number): number;
  limits?(): Pick<ChannelHealth, "quotas" | "limitedUntil">;
}

/** A bot and a person can have one name. Only an app's own token has a viewer that is a bot. */
export function isViewer({ login, isBot }: Author, viewer: string | undefined): boolean {
  return (isBot ? `${login}[bot]` : login).toLowerCase() === viewer?.toLowerCase();
}

/** The login that an agent may post under. It is never an app's: there it is whoever opened the PR. */
export function agentLogin({ author }: Subject, viewer: string | undefined): string | undefined {
  return viewer?.endsWith("[bot]") && !author.isBot ? author.login : viewer;
}

/** A reply that the public lane posted. */
export function isOwnReply({ author, body }: Comment, viewer: string): boolean {
  return isViewer(author, viewer) && isMarked(body);
}

import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";

// Limits on the fields of a request are in the contract. The manual gives those that a user meets.

const KIB = 1024;
const MIB = 1024 * KIB;

export const MAX_BODY_BYTES = MIB;
export const MAX_PROMPT_FILE_BYTES = 4 * MIB;
export const MAX_ATTACHMENT_BYTES = 20 * MIB;
/** Room for that in base64. */
export const MAX_ATTACHMENT_BODY_BYTES = 28 * MIB;
export const SHELL_TIME_LIMIT_MS = MINUTE_MS;
export const MAX_SHELL_OUTPUT_BYTES = 8 * KIB;
/** How long a command's output is read after its shell has ended. */
export const SHELL_DRAIN_MS = SECOND_MS;
export const RETRY_AFTER_SECONDS = 5;
/** A group of admissions that has reached this size waits for no more. */
export const MAX_COMMIT_GROUP = 64;

export const DEFAULT_MAX_PENDING_TURNS = 5;
export const DEFAULT_MAX_LIVE_SESSIONS = 8;
export const DEFAULT_MAX_WAITING_SESSIONS = 8;
export const MAX_BINDINGS_PER_SESSION = 10;
export const MAX_TITLE_CHARACTERS = 80;
export const CLIENT_EXPIRY_MS = 5 * MINUTE_MS;

/** How often a turn that a stop cut short is sent again. */
export const MAX_RESENDS = 2;
/** How long a queued turn waits before it tries again for its checkout, its agent or the disk. */
export const QUEUE_RETRY_MS = 5 * SECOND_MS;
export const MAX_WAKE_ATTEMPTS = 12;

/** After a limit with no stated reset, an outage or a turn with no output. It doubles each time. */
export const FIRST_HOLD_MS = MINUTE_MS;
export const LONGEST_PAUSE_MS = HOUR_MS;
/** A stated reset is believed up to this far ahead. */
export const LONGEST_HOLD_MS = 7 * DAY_MS;
/** After this many turns in a row with no output, only a person sends the prompt again. */
export const MAX_SILENT_TURNS = 3;

export const AGENT_START_MS = MINUTE_MS;
/** How long an agent has to end a cancelled turn, before it is ended itself. */
export const CANCEL_GRACE_MS = 10 * SECOND_MS;
/** An agent that is silent for this long in a turn gives up its place when another needs it. */
export const STALL_MS = HOUR_MS;
/** How long a session stays awake after a prompt's turn, for work that goes on in the background. */
export const MAX_BACKGROUND_MS = 30 * MINUTE_MS;
/** How long an agent at rest has to begin its answer once such work has ended. */
export const BACKGROUND_ANSWER_MS = 10 * SECOND_MS;
/** An agent that is answering already has this long to begin another, since that one may do. */
export const BACKGROUND_SETTLE_MS = 2 * SECOND_MS;
/** How long an agent has to exit: once after its input is closed, and once after SIGTERM. */
export const EXIT_GRACE_MS = 1500;
export const MAX_AGENT_MESSAGE_CHARACTERS = 16 * MIB;
export const MAX_AGENT_UNREAD_BYTES = 16 * MIB;
export const MAX_AGENT_ERROR_CHARACTERS = 1000;
/** How long a turn waits for its agent to say whether another program has used the session. */
export const AGENT_LIST_MS = 30 * SECOND_MS;
export const MAX_AGENT_LIST_PAGES = 20;
export const MAX_WAITING_PERMISSIONS = 32;
export const MAX_REPLY_CHARACTERS = MIB;

/** An agent's output is stored after this long, or once there is this much of it. */
export const WRITE_BEHIND_MS = 50;
export const WRITE_BEHIND_CHARACTERS = 256 * KIB;
/** While the disk refuses writes, output past this is dropped. */
export const MAX_UNWRITTEN_CHARACTERS = 8 * MIB;

export const MAX_UPDATE_CHARACTERS = 256 * KIB;
/** A message that goes on for longer is stored as several records. */
export const MAX_MESSAGE_PIECES = 2000;
export const MAX_UNCOMMITTED_PATHS = 20;
export const MAX_TRANSCRIPT_CHARACTERS = 8 * MIB;
export const TRANSCRIPT_RETENTION_MS = 30 * DAY_MS;
export const RETENTION_SWEEP_MS = HOUR_MS;
/** Old rows go this many to a commit, and requests are answered in between. */
export const RETENTION_SLICE_ROWS = 500;
export const STREAM_PAGE_EVENTS = 32;
export const STREAM_KEEP_ALIVE_MS = 15 * SECOND_MS;

export const MAX_TOOL_CALLS_PER_SESSION = 1000;
/** The unfinished calls of a turn, and their size together. Past either, the oldest is dropped. */
export const MAX_OPEN_TOOL_CALLS = 64;
export const MAX_OPEN_CALL_CHARACTERS = 8 * MIB;
/** The files that one call takes the text of its comments from. */
export const MAX_BODY_FILES = 16;
export const MAX_BODY_FILE_BYTES = MIB;
export const MAX_TOOL_CALL_CHARACTERS = 32 * KIB;
export const TOOL_CALL_RETENTION_MS = 7 * DAY_MS;
/** How far a provider's clock may be from ours when a comment is matched with a tool call. */
export const CLOCK_SKEW_MS = 5 * SECOND_MS;

/** A look-up that a forge did not answer is made again this often, and for this long. */
export const LOOKUP_RETRY_MS = 30 * SECOND_MS;
export const LOOKUP_RETENTION_MS = 7 * DAY_MS;
/** Older ones take turns, so that those that always fail cannot spend the user's quota. */
export const LOOKUP_URGENT_MS = HOUR_MS;
export const MAX_FAILED_LOOKUPS_PER_ROUND = 2;
/** How far back a binding that came late is dated. */
export const MAX_BACKDATING_MS = 23 * HOUR_MS;

/** How long a worktree outlasts its last open pull request, and its last use. */
export const WORKTREE_GRACE_MS = DAY_MS;
export const WORKTREE_SWEEP_MS = 10 * MINUTE_MS;
export const WORKTREE_SETUP_MS = 10 * MINUTE_MS;
export const MAX_SETUP_ERROR_CHARACTERS = 1000;

/** `a1` views one review a call. A run is one workspace's backfill or refresh. */
export const MAX_A1_VIEWS_PER_RUN = 25;
export const A1_TIMEOUT_MS = 20 * SECOND_MS;
export const A1_RUN_MS = MINUTE_MS;
/** The state refresh leaves this share of a forge's quota to the user's agents, as a channel does. */
export const RESERVED_QUOTA_SHARE = 0.2;

/** Qwen Code itself keeps ten bindings in a sidecar, which take a few kilobytes. */
export const MAX_SIDECAR_BYTES = MIB;
export const MAX_SIDECAR_PRS = 100;

/** How long a turn may be held back, and a look-up may fail, before a person is told. */
export const TURN_NEED_MS = 5 * MINUTE_MS;
export const LOOKUP_NEED_MS = 10 * MINUTE_MS;

/** How long a terminal's hook waits for a prompt before it asks again. */
export const TERMINAL_WAIT_MS = 25 * SECOND_MS;
/** A hook drops a prompt that it could not hand over in this time. */
export const OFFER_EXPIRY_MS = 10 * SECOND_MS;
/** A prompt that a quiet terminal shows no trace of after this long never reached it. */
export const OFFER_LOST_MS = 30 * SECOND_MS;
/** A program can still be writing its transcript when it reports that it has closed. */
export const TERMINAL_CLOSING_MS = 3 * SECOND_MS;
/** Not every end of a turn fires a hook. A terminal that is silent for this long counts as idle. */
export const TERMINAL_QUIET_MS = 10 * MINUTE_MS;
/** Claude Code cuts the middle out of more, and Codex takes its text as one argument. */
export const MAX_OFFER_BYTES = 95_000;
/** How long a closed terminal that never became a session is remembered. */
export const TERMINAL_RETENTION_MS = DAY_MS;

export const MAX_PUSHED_COMMITS = 20;
/** How long after a turn's end its sender is asked to wait for what it pushed. */
export const PUSHED_WAIT_MS = 30 * SECOND_MS;

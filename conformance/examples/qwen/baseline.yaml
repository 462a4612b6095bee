# The cases that Qwen Code 0.24.4 fails.

# It has no GET /sessions/pr-bindings.
- access.features
- snapshot.shape
- snapshot.listed
- snapshot.dormant
- snapshot.tombstone
- snapshot.archived
- snapshot.source-types
- snapshot.partial
- snapshot.etag
- snapshot.unpaged
- activity.typed
- activity.relayed
- lifecycle.snapshot
- model.core
- model.sessions
- model.durable

# It ignores idempotencyKey.
- key.repeated
- key.concurrent
- key.when-full
- key.after-sleep
- key.window
- key.length
- crash.key

# Its queue and its turns are in memory, so a restart loses them.
- crash.queue
- crash.queue-after-stop
- crash.interrupted
- crash.gives-up
- crash.cancelled-visibly

# It has no POST /session/{id}/settle.
- invalid.settle
- settle.feature
- settle.admitted
- settle.unused
- settle.voided-for-ever
- settle.atomic
- settle.dormant-and-archived
- settle.unknown-session
- crash.under-load

# A prompt that arrives while the last detach is closing its session gets a 202, and never runs.
- prompt.no-phantom-when-closing

# It admits a text block that has no text.
- invalid.prompt

# It answers workspace_mismatch, which means "wait", for a workspace that it no longer serves.
- directory.workspace-removed

# It identifies a pull request by its number, whatever its repository.
- bind.identity

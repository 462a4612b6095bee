openapi: 3.1.0
info:
  title: Homeward daemon API
  version: 0.2.0
  summary: Hosts coding-agent sessions, and carries pull-request events back to them.
  license:
    name: Apache-2.0
    identifier: Apache-2.0
  description: |
    A **daemon** hosts **sessions**: conversations with a coding agent in one directory. A prompt
    that the daemon admits becomes a **turn**, and a session runs its turns one at a time, in the
    order of admission. A **binding** says that a session follows a pull request, which is identified
    by its URL: one number in two repositories is two pull requests. A daemon may take two spellings
    of a URL, such as two letter cases, for the same.

    A session is **live** (it takes prompts), **dormant** (it costs nothing, and a resume wakes it)
    or **archived** (it cannot be resumed until it is unarchived). Once it has had a turn, its record
    outlives sleep and `kill -9` in every profile: its conversation, bindings, tombstone, `sourceType`,
    `updatedAt`, and whether it is archived. A daemon may forget a dormant session that has had none.

    ## Profiles

    Each operation names its profile in `x-profile`, and is tagged with it.

    | Profile | A daemon that has it |
    |---|---|
    | `core` | Can receive private deliveries. Keys hold within one life of the daemon, for at least the 128 latest keys of a session |
    | `sessions` | Also creates and reports on sessions, as public replies and chat need |
    | `durable` | Also keeps every admitted prompt and its key through a stop or `kill -9`, for as long as the session exists |
    | `homeward` | Is Homeward itself. Other daemons need none of these operations |

    ## Delivering an event once

    1. `GET /sessions/pr-bindings`. Among the sessions that list the pull request and whose
       `sourceType` is not `channel`, take the one with the latest `updatedAt`.
    2. Store the session, the text and an idempotency key. Then `POST /session/{id}/prompt`.
    3. On 404 the session may only be dormant: `POST /session/{id}/resume`, send the prompt once
       more, and `POST /session/{id}/detach` whatever the answer was.
    4. With no clear answer the prompt may have landed. Send it again with the same key, or settle
       the key, before you try another session.

    | Answer | Class | The caller |
    |---|---|---|
    | 404 on resume; 409 `session_archived`, `worktree_session_superseded`, `worktree_marker_missing`, `worktree_reset_interrupted` | gone | Tries the next session |
    | 503 `prompt_queue_full` | queue full | Waits |
    | Any other 409; 429; 5xx; 400 `workspace_mismatch` on resume; 404 on the prompt after a resume; no answer | unavailable | Waits |
    | Any other 4xx | failed | Gives up after a few attempts |

    ## Conventions

    - Every request carries `Authorization: Bearer TOKEN`. Bodies are JSON in UTF-8. Every daemon reads
      bodies of up to 1 MiB, and may refuse larger ones, as Homeward does.
    - An error is `{error, code}`. `error` is for people. `code` is from the list that the response
      gives. It is optional only on a 401, a 403, a malformed request and an unknown permission
      request; Homeward always sends it.
    - An answer that is worth repeating later carries `Retry-After`. Every 429 and 503 does.
    - A wrong token gets 401, and a `Host` or `Origin` that is neither local nor allowed gets 403,
      whatever else is wrong. Where several other refusals apply, a daemon may give any of them.
    - A request that does not fit its schema gets 400, with any code that the response lists for that.
      Lengths count code points.
    - A request that is answered with a 4xx, or with a listed 503, has changed nothing.
    - What a request has changed shows in every later answer.
    - Both sides ignore fields that they do not know. Times are RFC 3339, in UTC with `Z`, and to the
      millisecond or finer.
servers:
  - url: http://127.0.0.1:{port}
    description: A daemon on this machine.
    variables:
      port:
        default: "4180"
security:
  - bearer: []
tags:
  - name: core
    description: All that a daemon needs for private delivery.
  - name: sessions
    description: What public replies and chat need as well.
  - name: durable
    description: Admissions that survive a crash.
  - name: homeward
    description: What Homeward's own command and page use.

paths:
  /sessions/pr-bindings:
    get:
      operationId: listPrBindings
      x-profile: core
      tags: [core]
      summary: List every session's pull requests
      description: |
        One snapshot of all workspaces, never paged. A session is listed from its first binding on,
        live or dormant. Archived sessions, hidden ones (`sourceType` `agent` or `agent-host`) and
        those of an untrusted workspace other than the primary are left out.

        A row with no `prs` is a **tombstone**: the session was read, and follows nothing now.

        `partial` is true when some part of the catalog could not be read; the number of sessions
        never causes it. Each row of a partial answer is still whole, but a missing row proves
        nothing, so keep what you knew of that session.
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The snapshot.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PrBindings" }
        "304":
          description: The snapshot with that ETag still holds.
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/prompt:
    post:
      operationId: promptSession
      x-profile: core
      tags: [core]
      summary: Queue a prompt for a live session
      description: |
        The 202 says that the prompt is in the session's queue, not that the agent has answered.
        Every check that could refuse the prompt comes before the 202, so an admitted prompt either
        reaches the agent or ends visibly. The agent gets its text unchanged. A turn that fails does not
        stop those behind it, and a full queue holds up no other session.

        A key that this session has admitted before gets the first admission again and queues
        nothing, whatever the text, and even when the queue is full. Homeward answers so for a dormant
        or archived session too. Concurrent requests with one key get one `promptId`. A refused
        request does not use up its key.

        Under `durable` the 202 follows a synced commit. After a restart queued turns run with no
        client asking. A turn that a crash cut short is sent again, at most twice, with a notice in
        front of its text, and then fails.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - $ref: "#/components/parameters/ClientId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PromptRequest" }
      responses:
        "202":
          description: The prompt is admitted, now or by an earlier request with this key.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Admission" }
        "400":
          description: The request is malformed, or names a client that is not attached.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [invalid_request, invalid_client_id] }
              example:
                error: idempotencyKey has 201 characters; the most is 200.
                code: invalid_request
        "404":
          description: No live session has this id. It may be dormant, and a resume will tell.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [session_not_found] }
              example:
                error: No live session has this id. Resume it first.
                code: session_not_found
        "409":
          description: |
            The session cannot take the prompt. For good: `session_archived` and the three
            `worktree_` codes that follow it. For now: the rest, but for `idempotency_key_voided`,
            which says that the key was settled before this request arrived.
          headers:
            Retry-After: { $ref: "#/components/headers/RetryAfter" }
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - session_archived
                      - worktree_session_superseded
                      - worktree_marker_missing
                      - worktree_reset_interrupted
                      - worktree_reset_active
                      - working_directory_missing
                      - restore_in_progress
                      - session_busy
                      - idempotency_key_voided
              example:
                error: This session is archived. Unarchive it first.
                code: session_archived
        "503":
          description: |
            Not admitted; try later. `prompt_queue_full` means that five turns are pending, the
            running one included. A daemon may be configured with another number, and may count
            only typed turns against a typed prompt, as Homeward does.
          headers:
            Retry-After: { $ref: "#/components/headers/RetryAfter" }
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - prompt_queue_full
                      - workspace_runtime_unavailable
                      - storage_unavailable
                      - shutting_down
              example:
                error: This session has 5 turns pending. Try again when one has ended.
                code: prompt_queue_full
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /session/{id}/resume:
    post:
      operationId: restoreSession
      x-profile: core
      tags: [core]
      summary: Wake a session and attach a client to it
      description: |
        Restores a dormant session with its conversation, or attaches to a live one. A daemon never
        puts a blank session in the place of one that has had a turn. A resume is not activity, and
        leaves `updatedAt` as it is.

        | When | The answer |
        |---|---|
        | The daemon has no such session, or its agent has lost it (in ACP, the error -32002) | 404 `session_not_found` |
        | The session's workspace is no longer served | 404, unless the daemon wakes it all the same |
        | Its worktree was removed | 404, or a permanent 409 |
        | `cwd` is another directory | 400 `workspace_mismatch`, or 404 `workspace_not_found` |
        | Its directory is missing, or its agent refuses with any other error | A reversible 409, or 503 |
        | Its record cannot be read for now | One of the class "unavailable", and never 404 |

        Each resume makes a new client. The client keeps the session live, so detach it. A client that makes no request and holds no
        event stream expires after a time that the daemon chooses.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ResumeRequest" }
      responses:
        "200":
          description: The session is live.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Attachment" }
        "400":
          description: The request is malformed, or `cwd` is not the session's workspace at present.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [invalid_request, workspace_mismatch] }
              example:
                error: This session belongs to another workspace.
                code: workspace_mismatch
        "404":
          description: Permanent. The session is unknown, to the daemon or its agent, or its workspace is.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [session_not_found, workspace_not_found] }
                  hold:
                    $ref: "#/components/schemas/Hold"
                    description: Optional. The agent has lost the conversation, and a person can begin a fresh one.
              example:
                error: No session has this id.
                code: session_not_found
        "409":
          description: |
            Permanent: `session_archived` and the three `worktree_` codes that follow it.
            Reversible: the rest.
          headers:
            Retry-After: { $ref: "#/components/headers/RetryAfter" }
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - session_archived
                      - worktree_session_superseded
                      - worktree_marker_missing
                      - worktree_reset_interrupted
                      - worktree_reset_active
                      - working_directory_missing
                      - restore_in_progress
                      - session_busy
              example:
                error: This session is archived. Unarchive it first.
                code: session_archived
        "503":
          $ref: "#/components/responses/CannotStart"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /session/{id}/detach:
    post:
      operationId: detachSession
      x-profile: core
      tags: [core]
      summary: Release a client
      description: |
        Releases the client that the header names. A session with no client left runs the turns that
        it has, and then becomes dormant, with no idle time to wait out. Where there is nothing to release a daemon may answer 204.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - $ref: "#/components/parameters/ClientId"
      responses:
        "204":
          description: The client is released.
        "400":
          description: That client is not attached to this session.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [invalid_request, invalid_client_id] }
              example:
                error: That client is not attached to this session.
                code: invalid_client_id
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /health:
    get:
      operationId: getHealth
      x-profile: sessions
      tags: [sessions]
      summary: See whether the daemon answers
      responses:
        "200":
          description: The daemon is serving.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Health" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /capabilities:
    get:
      operationId: getCapabilities
      x-profile: sessions
      tags: [sessions]
      summary: List the daemon's optional features
      description: |
        A daemon with `sessions` names `pr_bindings`, `prompt_idempotency` and `session_turn_status`, and
        one with `durable` names that too. One that has only `core` answers 404, which means no features.
      responses:
        "200":
          description: The features.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Capabilities" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session:
    post:
      operationId: createSession
      x-profile: sessions
      tags: [sessions]
      summary: Start a session
      description: |
        With `sessionScope: "thread"` the session is always a new one. Without it a daemon may attach
        the caller to an existing session, and says so with `attached: true`. A channel must send the
        scope and refuse such an answer, or it would publish a private session's replies.

        If the caller hangs up, Homeward stops the work, and leaves no session and no worktree.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CreateSessionRequest" }
      responses:
        "200":
          description: The session is live, with one client attached.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Attachment" }
        "400":
          $ref: "#/components/responses/CannotCreate"
        "503":
          $ref: "#/components/responses/CannotStart"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /session/{id}/metadata:
    patch:
      operationId: bindPr
      x-profile: sessions
      tags: [sessions]
      summary: Bind a pull request to a session
      description: |
        A session has ten bindings at most, oldest first. Binding a pull request again moves it to the
        end, and an eleventh drops the oldest. The answer, the snapshot and the event list them in that
        order, each with the `number`, `url` and `state` that it was given. A daemon may accept this for live sessions only; Homeward accepts dormant ones too.
        A daemon that keeps other metadata may accept a body without `pr`.

        Homeward counts a bind as activity. It refuses a `number` that differs from the one in a
        `/pull/N` URL, and a new binding when all ten have a stronger `source`.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - $ref: "#/components/parameters/ClientId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BindRequest" }
      responses:
        "200":
          description: All of the session's bindings.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SessionPrs" }
        "400":
          description: The pull request's number, URL or state is not valid, for which either of the first two codes will do.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - invalid_request
                      - invalid_metadata
                      - invalid_client_id
              example:
                error: pr.url must start with http:// or https://.
                code: invalid_metadata
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}:
    delete:
      operationId: closeSession
      x-profile: sessions
      tags: [sessions]
      summary: Close a session
      description: |
        Ends the agent, releases every client and cancels the pending turns. The session becomes
        dormant: its record and bindings stay, and a later event wakes it.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "204":
          description: The session is closed.
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: getSession
      x-profile: homeward
      tags: [homeward]
      summary: Describe a session
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: The session, in any state.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/archive:
    post:
      operationId: archiveSessions
      x-profile: sessions
      tags: [sessions]
      summary: Archive sessions
      description: Closes each session, cancels its pending turns, and takes it out of the snapshot.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SessionIds" }
      responses:
        "200":
          description: What became of each id.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ArchiveResult" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/unarchive:
    post:
      operationId: unarchiveSessions
      x-profile: sessions
      tags: [sessions]
      summary: Unarchive sessions
      description: Each session becomes dormant, with the bindings that it had.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SessionIds" }
      responses:
        "200":
          description: What became of each id.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/UnarchiveResult" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/delete:
    post:
      operationId: deleteSessions
      x-profile: sessions
      tags: [sessions]
      summary: Delete sessions
      description: |
        Cancels each session's pending turns, and removes its record, bindings and keys. A worktree
        that holds uncommitted or unpushed work stays on disk.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SessionIds" }
      responses:
        "200":
          description: What became of each id.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/DeleteResult" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/events:
    get:
      operationId: streamSessionEvents
      x-profile: sessions
      tags: [sessions]
      summary: Stream a session's events
      description: |
        Server-sent events. A frame's `data` is a `SessionEvent`, its `event` is that event's `type`,
        and its `id` is that event's `id`. Lines that start with a colon keep the connection open: a
        quiet stream sends one at least every 30 seconds.

        With `Last-Event-ID` the stream first replays the later events that the daemon still has, and
        then sends `replay_complete`; 0 asks for all of them. Without it the stream starts from now.
        A daemon has at least the 100 latest events since the session last became live, and may send
        the pieces of a message as one event, under the id of the last. So ids rise, but may skip, and a
        reader who has some of the pieces gets just the rest.
        A daemon may drop a reader that falls behind, which then reconnects with the last id it saw.

        Homeward streams dormant and archived sessions too, and its ids survive a restart. A stream
        does not wake a session. It joins the pieces of a message once another event follows them. Where it
        no longer has the reader's next event, it first sends `transcript_cut`.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - $ref: "#/components/parameters/ClientId"
        - name: Last-Event-ID
          in: header
          description: The id of the last event that the reader has.
          schema: { type: string, pattern: "^[0-9]{1,15}$" }
          example: "41"
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: { $ref: "#/components/schemas/SessionEvent" }
        "400": { $ref: "#/components/responses/Malformed" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/turns/{promptId}:
    get:
      operationId: getTurn
      x-profile: sessions
      tags: [sessions]
      summary: See how far a turn has come
      description: |
        A turn is `failed` when its agent ends it with an error or exits, and the session can go on.
        A turn that the session does not have gets `prompt_not_found`.

        Without `durable` a daemon may forget a turn when its session closes, or when 32 later ones have
        ended. With it, a pending turn is never forgotten, an ended one is kept for at least a day, and
        the turns of dormant and archived sessions can be read. Homeward keeps
        an ended turn for 30 days, and of a deleted session the turns that the deletion cancelled.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - name: promptId
          in: path
          required: true
          description: From the prompt's admission.
          schema: { type: string }
          example: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      responses:
        "200":
          description: The turn.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Turn" }
        "404":
          description: The session or the turn is unknown, or forgotten.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [session_not_found, prompt_not_found] }
              example:
                error: This session has no such turn.
                code: prompt_not_found
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/permission/{requestId}:
    post:
      operationId: answerPermission
      x-profile: sessions
      tags: [sessions]
      summary: Answer an agent's permission request
      description: |
        A request has the agent's own options, and waits until it is answered or its turn ends. The
        first answer counts, and a later one gets 404. An option that was not offered gets
        `invalid_option_id`.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - $ref: "#/components/parameters/ClientId"
        - name: requestId
          in: path
          required: true
          description: From the `permission_request` event.
          schema: { type: string }
          example: 9b2f0c1e-52d7-4c0e-8a41-0d6f3f1b7a55
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PermissionAnswer" }
      responses:
        "200":
          description: The agent has the answer.
          content:
            application/json:
              schema: { type: object }
              example: {}
        "400":
          description: The request is malformed, or the option was not offered.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - invalid_request
                      - invalid_option_id
                      - invalid_client_id
              example:
                error: That option was not offered.
                code: invalid_option_id
        "404":
          description: The session is unknown, or no such request is waiting.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [session_not_found, permission_not_found] }
              example:
                error: No such permission request is waiting.
                code: permission_not_found
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/settle:
    post:
      operationId: settlePrompt
      x-profile: durable
      tags: [durable]
      summary: Learn whether a key was admitted, and make the answer final
      description: |
        In one atomic step, returns the key's admission or voids the key. A prompt with a voided key is
        refused for ever, so a request that is still in flight cannot land after this answer. Settling
        again gives the same answer. It works on dormant and archived sessions, and wakes neither.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SettleRequest" }
      responses:
        "200":
          description: The final word on the key.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Settlement" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/attachments:
    post:
      operationId: writeAttachment
      x-profile: homeward
      tags: [homeward]
      summary: Put a chat's attachment where the session's agent can read it
      description: |
        As `POST /session/{id}/files`, for any bytes. It needs the `attachments` feature, and its body
        may have 28 MiB. The name is made safe, and the same name and bytes get the same path.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AttachedFile" }
      responses:
        "200":
          description: It is written.
          content:
            application/json:
              schema:
                type: object
                required: [path]
                properties:
                  path: { type: string, description: Absolute on the daemon's machine. }
        "409":
          description: The directory is gone, untrusted or read-only, or something else has the folder's name.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [file_not_written] }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
    get:
      operationId: readAttachment
      x-profile: homeward
      tags: [homeward]
      summary: Read a file that may be sent to a chat
      description: |
        With links resolved, it must be a plain file of at most 20 MiB inside the session's directory,
        with no dot at the start of its name or a folder's, and git must not ignore it.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - name: path
          in: query
          required: true
          description: Absolute, or from the session's directory.
          schema: { type: string, minLength: 1, maxLength: 1024 }
          example: docs/chart.png
      responses:
        "200":
          description: The file.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AttachedFile" }
        "409":
          description: It may not be sent, and `error` says why.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [file_not_shareable] }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /session/{id}/shell:
    post:
      operationId: runShell
      x-profile: homeward
      tags: [homeward]
      summary: Run a shell command in the session's directory
      description: |
        For a chat's `!command`. Only the daemon's token opens it, and only where the config turns on the
        `shell` feature. `/bin/sh` runs the command with no input, and the agent is not told. It is ended,
        with all that it started, after 60 seconds or when the caller hangs up. Nothing is stored, so never
        repeat a request that got no answer.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [command]
              properties:
                command: { type: string, minLength: 1, maxLength: 10000, pattern: "^[^\\0]*$" }
      responses:
        "200":
          description: It has ended.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ShellResult" }
        "409":
          description: The feature is off, or the directory is gone.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    {
                      type: string,
                      enum: [shell_disabled, working_directory_missing, worktree_marker_missing],
                    }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/files:
    post:
      operationId: writeFile
      x-profile: homeward
      tags: [homeward]
      summary: Put text where the session's agent can read it
      description: |
        For what is too long for a prompt, which then names the answer's `path`. It needs the `files`
        feature. The file lies in the session's working directory, where an agent reads without asking,
        in a folder that git ignores. The same text gets the same path. It is kept for at least 30 days,
        unless someone cleans the directory. This wakes no session, and its body may have 4 MiB.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [text]
              properties:
                text: { type: string }
      responses:
        "200":
          description: It is written.
          content:
            application/json:
              schema:
                type: object
                required: [path]
                properties:
                  path: { type: string, description: Absolute on the daemon's machine. }
        "409":
          description: The directory is gone, untrusted or read-only, or something else has the folder's name.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [file_not_written] }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /openapi.yaml:
    get:
      operationId: getContract
      x-profile: homeward
      tags: [homeward]
      summary: Read this document
      security: []
      responses:
        "200":
          description: The document, as it was written.
          content:
            application/yaml:
              schema: { type: string }
        "403": { $ref: "#/components/responses/Forbidden" }

  /sessions:
    get:
      operationId: listSessions
      x-profile: homeward
      tags: [homeward]
      summary: List sessions
      description: Every session but the hidden ones, archived ones too, most recently active first.
      parameters:
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: The sessions.
          headers:
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SessionList" }
        "304":
          description: The list with that ETag still holds.
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/cancel:
    post:
      operationId: cancelTurn
      x-profile: homeward
      tags: [homeward]
      summary: Cancel the running turn
      description: Queued turns go on. With no turn running, nothing happens.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - name: promptId
          in: query
          description: Cancel only if this turn is the running one, so that a repeat spares the next.
          schema: { type: string }
          example: 7c9e6679-7425-40de-944b-e07fc1f90ae7
      responses:
        "204":
          description: The agent was told to stop.
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/transcript:
    get:
      operationId: readTranscript
      x-profile: homeward
      tags: [homeward]
      summary: Read the latest turns of a transcript
      description: |
        The events since the admission of the last few turns. An older turn that was still pending
        then is there too, from its first event, and so comes again on an earlier page.
      parameters:
        - $ref: "#/components/parameters/SessionId"
        - name: turns
          in: query
          required: true
          description: How many admissions to go back.
          schema: { type: integer, minimum: 1, maximum: 1000 }
          example: 50
        - name: before
          in: query
          description: The `earlier` of the page after the one that is wanted.
          schema: { type: integer, minimum: 1 }
          example: 4200
      responses:
        "200":
          description: One page.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TranscriptPage" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/queue:
    get:
      operationId: listQueuedTurns
      x-profile: homeward
      tags: [homeward]
      summary: List the turns that can still be withdrawn
      description: |
        The queued turns, less one that a terminal has been handed.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: The turns, oldest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/QueuedTurns" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/withdraw:
    post:
      operationId: withdrawTurns
      x-profile: homeward
      tags: [homeward]
      summary: Withdraw queued turns
      description: |
        Each ends as `cancelled`, with the cause `withdrawn`, and its key stays used. A turn that is
        not queued is left as it is, and is not in the answer.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WithdrawRequest" }
      responses:
        "200":
          description: The turns that were withdrawn.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/QueuedTurns" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/reopen:
    post:
      operationId: prepareReopening
      x-profile: homeward
      tags: [homeward]
      summary: Get a session ready to be opened in its agent's own program
      description: |
        Checks its directory. Whoever then starts the program says so with `POST /terminals/report`.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: What the program needs.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reopening" }
        "409":
          description: A turn is running, a terminal has it, it has no conversation, or its directory is gone.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    {
                      type: string,
                      enum:
                        [
                          session_busy,
                          no_conversation,
                          working_directory_missing,
                          worktree_marker_missing,
                        ],
                    }
              example:
                error: The session is open in a terminal already.
                code: session_busy
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/fresh:
    post:
      operationId: freshConversation
      x-profile: homeward
      tags: [homeward]
      summary: Give a session whose history is gone a fresh conversation
      description: |
        Tries once more to restore the conversation. If the agent no longer has it, the session's next
        turn begins a new one, which is told the branch and the pull requests. The session keeps its
        id, directory, bindings and keys, and its `lost_history` hold ends.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: The session.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        "404":
          description: The session is unknown, or its workspace is.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [session_not_found, workspace_not_found] }
              example:
                error: No session has this id.
                code: session_not_found
        "409":
          description: The history is not gone, or the session cannot be woken.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code:
                    type: string
                    enum:
                      - history_kept
                      - session_archived
                      - worktree_marker_missing
                      - working_directory_missing
              example:
                error: This session has not lost its history, so nothing was changed.
                code: history_kept
        "503":
          $ref: "#/components/responses/CannotStart"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /session/{id}/unbind:
    post:
      operationId: unbindPr
      x-profile: homeward
      tags: [homeward]
      summary: Unbind a pull request from a session
      description: |
        Nothing automatic binds that pull request to this session again. A person can. The relayed
        turns that are queued for it are withdrawn.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/UnbindRequest" }
      responses:
        "200":
          description: The bindings that are left.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SessionPrs" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/pull-request:
    get:
      operationId: previewPr
      x-profile: homeward
      tags: [homeward]
      summary: See what a new pull request would be made from, or why none can be
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: Nothing was pushed or opened.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PrPreview" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: createPr
      x-profile: homeward
      tags: [homeward]
      summary: Open a pull request from the session's branch, and bind it
      description: |
        Pushes the branch, which can take ten minutes, and asks its forge to open the pull request. If
        the caller hangs up before the forge is asked, the push is ended and nothing is opened.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CreatePrRequest" }
      responses:
        "200":
          description: All of the session's bindings, the new one last.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SessionPrs" }
        "409":
          description: "`gh` is missing, or it or git refused. The message has their reason."
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [gh_unavailable, pr_not_created] }
              example:
                error: gh is not installed. Install it, and run gh auth login.
                code: gh_unavailable
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/adopt:
    post:
      operationId: adoptSession
      x-profile: homeward
      tags: [homeward]
      summary: Take over a session that was begun in the agent's own program
      description: |
        Checks that the agent can restore the session, and stores it as dormant, under the agent's own
        id. Adopting it again notes the branch that its directory is on now. With `bind`, the session
        is adopted only if its pull request is found too.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AdoptRequest" }
      responses:
        "200":
          description: The session.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        "400":
          $ref: "#/components/responses/CannotCreate"
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "409":
          description: The pull request to bind was not found. The message says why.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [pr_not_found] }
              example:
                error: The branch main has no pull request. Name one by its number or URL.
                code: pr_not_found
        "503":
          $ref: "#/components/responses/CannotStart"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /sessions/abandon:
    post:
      operationId: abandonStart
      x-profile: homeward
      tags: [homeward]
      summary: Undo the start of a session
      description: |
        For a caller who has lost the answer to `POST /session`, and no longer wants the session. It
        is deleted unless it has had a prompt. A directory that the start trusted, since the daemon
        last began, is no longer trusted if it has no session.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [idempotencyKey]
              properties:
                idempotencyKey: { type: string, minLength: 1, maxLength: 200 }
            example: { idempotencyKey: "page:1" }
      responses:
        "204":
          description: No unused session has this key now.
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/adoptable:
    get:
      operationId: listAdoptableSessions
      x-profile: homeward
      tags: [homeward]
      summary: List an agent's own sessions in a directory
      parameters:
        - name: cwd
          in: query
          required: true
          description: The directory.
          schema: { type: string }
          example: /srv/widgets
        - name: agent
          in: query
          description: The agent's name. The default agent, if left out.
          schema: { type: string }
          example: qwen
        - name: trust
          in: query
          description: Ask even if the directory is in no workspace. It does not become one.
          schema: { type: string, enum: ["true"] }
          example: "true"
      responses:
        "200":
          description: The sessions, latest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AdoptableSessions" }
        "400":
          $ref: "#/components/responses/CannotCreate"
        "503":
          $ref: "#/components/responses/CannotStart"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }

  /sessions/attribute-comment:
    post:
      operationId: attributeComment
      x-profile: homeward
      tags: [homeward]
      summary: Ask whether an agent wrote a comment
      description: |
        A person and their agent often share one login. A comment is the agent's when a tool call of
        any session was running at its time, and holds its id or its text. Offered by daemons with the
        `comment_attribution` feature.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AttributionRequest" }
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Attribution" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /sessions/backfill-prs:
    post:
      operationId: backfillPrs
      x-profile: homeward
      tags: [homeward]
      summary: Bind pull requests to stored sessions
      description: |
        Looks through the sessions of trusted workspaces for typed review commands and `pr-N`
        worktrees. A second run changes nothing.
      responses:
        "200":
          description: The counts for each workspace.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/BackfillResult" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /session/{id}/release:
    post:
      operationId: releaseSession
      x-profile: homeward
      tags: [homeward]
      summary: Let events reach a session whose checkout is on another branch
      description: |
        Relayed turns run where the checkout is now, for as long as it stays on that branch. No other
        reason to wait is lifted.
      parameters:
        - $ref: "#/components/parameters/SessionId"
      responses:
        "200":
          description: The session.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/SessionNotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /terminals/report:
    post:
      operationId: reportTerminal
      x-profile: homeward
      tags: [homeward]
      summary: Tell what happened in an agent's own program
      description: |
        Sent by `homeward hook`. A conversation becomes a session when one of its calls is shown to
        have opened a pull request. Until then only its program, process and paths are stored. While
        it is open in a terminal, that terminal runs its turns. A report may be sent twice.
      security:
        - hook: []
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TerminalReport" }
      responses:
        "200":
          description: It is stored.
          content:
            application/json:
              schema:
                type: object
                required: [isSession]
                properties:
                  isSession: { type: boolean, description: The conversation is a session's. }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /terminals/wait:
    post:
      operationId: waitForOffer
      x-profile: homeward
      tags: [homeward]
      summary: Wait for a prompt to hand to an open terminal
      description: |
        Answers as soon as there is one, and otherwise after 25 seconds. The caller reports nothing
        back: the agent's own transcript settles whether the text entered the conversation.
      security:
        - hook: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [conversationId, pid]
              properties:
                conversationId: { type: string, minLength: 1, maxLength: 200 }
                pid: { type: integer, minimum: 1, description: The agent's process. }
      responses:
        "200":
          description: The prompt, if there is one.
          content:
            application/json:
              schema:
                type: object
                properties:
                  offer: { $ref: "#/components/schemas/TerminalOffer" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /workspaces:
    get:
      operationId: listWorkspaces
      x-profile: homeward
      tags: [homeward]
      summary: List the workspaces and agents that sessions can use
      responses:
        "200":
          description: The workspaces, the primary first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Workspaces" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: addWorkspace
      x-profile: homeward
      tags: [homeward]
      summary: Register a directory as a trusted workspace
      description: A workspace that is known already stays as it is, trusted or not.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WorkspaceRequest" }
      responses:
        "200":
          description: The workspace.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Workspace" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /workspaces/remove:
    post:
      operationId: removeWorkspace
      x-profile: homeward
      tags: [homeward]
      summary: Forget a workspace that was registered
      description: |
        Nothing on disk is touched.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/WorkspaceRequest" }
      responses:
        "200":
          description: The workspace that is gone.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Workspace" }
        "404":
          description: There is no such workspace.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [workspace_not_found] }
              example:
                error: /srv/gears is no workspace.
                code: workspace_not_found
        "409":
          description: It is in the config file, or has sessions.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [workspace_in_use] }
              example:
                error: /srv/widgets is in the config file. Take it out there, and restart.
                code: workspace_in_use
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /backup:
    post:
      operationId: copyDatabases
      x-profile: homeward
      tags: [homeward]
      summary: Copy the databases, as they are at one moment
      description: |
        Nothing else is answered meanwhile. The copies are in a new folder in the home folder, for the
        caller to take away. `homeward backup` does both.
      responses:
        "200":
          description: Where the copies are.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Backup" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /needs:
    get:
      operationId: listNeeds
      x-profile: homeward
      tags: [homeward]
      summary: See what this daemon needs of a person
      description: |
        What only the daemon knows. To show a person what needs them, use `GET /channels/attention`,
        which takes these in.
      responses:
        "200":
          description: The needs.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/NeedList" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels:
    get:
      operationId: getChannels
      x-profile: homeward
      tags: [homeward]
      summary: See the health of the channels, and the pull requests that they watch
      responses:
        "200":
          description: The status.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ChannelsStatus" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/attention:
    get:
      operationId: listAttention
      x-profile: homeward
      tags: [homeward]
      summary: List what needs a person
      description: |
        All that needs a person or has waited too long, in the channels and in every daemon that they
        deliver to, and nothing else. What stops the most comes first. A daemon that does not answer
        within 2 s is itself an item.
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Attention" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/dismiss:
    post:
      operationId: dismissItems
      x-profile: homeward
      tags: [homeward]
      summary: Take items off the list
      description: |
        Each stays off for as long as its cause lasts, and nothing else changes. If one of `ids` is
        unknown or not dismissible, none is dismissed.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/DismissRequest" }
      responses:
        "200":
          description: The list as it is now.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Attention" }
        "404":
          description: An id is not on the list.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [item_not_found] }
              example:
                error: Nothing on the list has the id 3fa91c07.
                code: item_not_found
        "409":
          description: An item goes only with its cause.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [item_not_dismissible] }
              example:
                error: Item 3fa91c07 stays until its cause is gone.
                code: item_not_dismissible
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/events:
    get:
      operationId: listEvents
      x-profile: homeward
      tags: [homeward]
      summary: List events, newest first
      parameters:
        - name: pr
          in: query
          description: Only this pull request's events.
          schema: { $ref: "#/components/schemas/PrReference" }
        - name: state
          in: query
          description: Only events in this state.
          schema: { $ref: "#/components/schemas/EventState" }
        - name: before
          in: query
          description: Only events older than the one with this id.
          schema: { type: integer, minimum: 1 }
        - name: limit
          in: query
          description: The most events to list; 100 if left out.
          schema: { type: integer, minimum: 1, maximum: 1000 }
      responses:
        "200":
          description: The events.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/EventList" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/replay:
    post:
      operationId: replayEvents
      x-profile: homeward
      tags: [homeward]
      summary: Try dead events again
      description: |
        Each starts a new generation, with a new key, and is routed afresh. With neither field, every
        dead event is replayed. One that waits for its agent (`usage_limit`, `model_unavailable`,
        `agent_logged_out`, `session_lost`) counts too, and is tried at once. If one of `eventIds` is
        unknown or neither, none is.

        A dead event that only a bound session may have stays dead while none follows its pull request,
        since it would be retired. Naming one is refused, and so is a request that finds no others.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReplayRequest" }
      responses:
        "200":
          description: The events that are waiting again.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/EventList" }
        "404":
          description: An id is unknown.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [event_not_found] }
              example:
                error: No event has the id 17.
                code: event_not_found
        "409":
          description: An event is not dead.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [event_not_dead] }
              example:
                error: Event 17 is delivered, and only a dead event can be replayed.
                code: event_not_dead
        "422":
          description: No session could have the event.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [no_follower] }
              example:
                error: Event 17 stays dead, as no session is known to follow acme/widgets#9517.
                code: no_follower
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/allow:
    post:
      operationId: allowSender
      x-profile: homeward
      tags: [homeward]
      summary: Let a sender be heard
      description: The sender's waiting events go on, and so do later ones.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AllowRequest" }
      responses:
        "200":
          description: Who is allowed now.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Allowed" }
        "400":
          description: The request is malformed, or it is not clear which channel is meant.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [invalid_request, channel_ambiguous] }
              example:
                error: Name the channel, which is one of github and telegram.
                code: channel_ambiguous
        "404":
          description: There is no such channel.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [channel_not_found] }
              example:
                error: No channel is named gitlab.
                code: channel_not_found
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/deny:
    post:
      operationId: denySender
      x-profile: homeward
      tags: [homeward]
      summary: Stop hearing a sender
      description: |
        It revokes an approval, or refuses a sender who waits. They are not heard, whatever the
        sender policy says, until they are allowed again.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AllowRequest" }
      responses:
        "200":
          description: Who is denied now.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Allowed" }
        "400":
          description: The request is malformed, or it is not clear which channel is meant.
          content:
            application/json:
              schema:
                type: object
                required: [error]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [invalid_request, channel_ambiguous] }
              example:
                error: Name the channel, which is one of github and telegram.
                code: channel_ambiguous
        "404":
          description: There is no such channel.
          content:
            application/json:
              schema:
                type: object
                required: [error, code]
                properties:
                  error: { type: string }
                  code: { type: string, enum: [channel_not_found] }
              example:
                error: No channel is named gitlab.
                code: channel_not_found
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/senders:
    get:
      operationId: listSenders
      x-profile: homeward
      tags: [homeward]
      summary: List the senders who were allowed or denied, and those who wait
      description: |
        Those whom the config file or the forge's permissions let in are not listed.
      responses:
        "200":
          description: The senders, by channel and then oldest first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SenderList" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/pause:
    post:
      operationId: pausePr
      x-profile: homeward
      tags: [homeward]
      summary: Pause a pull request
      description: Its CI, conflict and bot events wait until it is resumed. People are still heard.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PrRequest" }
      responses:
        "200":
          description: The pull request.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WatchedPr" }
        "404": { $ref: "#/components/responses/PrNotFound" }
        "409": { $ref: "#/components/responses/PrAmbiguous" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /channels/resume:
    post:
      operationId: resumePr
      x-profile: homeward
      tags: [homeward]
      summary: Resume a pull request
      description: Ends a pause of either kind, and resets the count of automatic wakes.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PrRequest" }
      responses:
        "200":
          description: The pull request.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WatchedPr" }
        "404": { $ref: "#/components/responses/PrNotFound" }
        "409": { $ref: "#/components/responses/PrAmbiguous" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: The daemon's token. Whoever holds it can run commands as the daemon's user.
    hook:
      type: http
      scheme: bearer
      description: The hooks' token, which opens the two `/terminals` operations and no other. The daemon's token opens them too.

  parameters:
    SessionId:
      name: id
      in: path
      required: true
      description: The session's id. It is opaque, so percent-encode it.
      schema: { type: string }
      example: 3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d
    ClientId:
      name: X-Qwen-Client-Id
      in: header
      description: |
        The `clientId` that a create or a resume returned. Using it keeps the client from expiring. A
        prompt, a bind or a permission's answer that names a client which is not attached to the session
        gets 400 `invalid_client_id`.
      schema: { type: string }
      example: 5a1d7e90-0b3c-4d8f-a2e6-7c4b9f0e1d23
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The `ETag` of an earlier answer.
      schema: { type: string }
      example: '"k3v9-12"'

  headers:
    ETag:
      description: Optional. It changes whenever the body would.
      schema: { type: string }
    RetryAfter:
      description: Seconds to wait. Present when the same request can succeed later.
      schema: { type: string, pattern: "^[0-9]+$" }
      example: "5"

  responses:
    Malformed:
      description: The body is not JSON, or the request does not fit its schema.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code: { type: string, enum: [invalid_request] }
          example:
            error: The body is not valid JSON.
            code: invalid_request
    Unauthorized:
      description: The token is missing or wrong.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code: { type: string, enum: [unauthorized] }
          example:
            error: The bearer token was rejected.
            code: unauthorized
    Forbidden:
      description: The `Host` or `Origin` is neither local nor allowed, or the workspace is not trusted.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code:
                type: string
                enum:
                  - host_not_allowed
                  - origin_not_allowed
                  - untrusted_workspace
          example:
            error: This host is not local. Add it to allowedHosts.
            code: host_not_allowed
    SessionNotFound:
      description: No session has this id. Where a daemon needs a live session, a dormant one gets this too.
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [session_not_found] }
          example:
            error: No session has this id.
            code: session_not_found
    TooLarge:
      description: The body is over 1 MiB, or over the limit that the operation states.
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code: { type: string, enum: [body_too_large] }
          example:
            error: The body is over the limit of 1 MiB.
            code: body_too_large
    RateLimited:
      description: The caller is over the daemon's rate limit, if it has one.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [rate_limit_exceeded] }
          example:
            error: Too many requests.
            code: rate_limit_exceeded
    Internal:
      description: A fault in the daemon. The request may or may not have taken effect.
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [internal_error] }
          example:
            error: The daemon failed to answer. Its log has the cause.
            code: internal_error
    Unavailable:
      description: The daemon cannot use its disk, or is stopping. Try later.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [storage_unavailable, shutting_down] }
          example:
            error: The disk is full, so nothing was stored.
            code: storage_unavailable
    CannotCreate:
      description: |
        The request is malformed, the directory is in no workspace (`workspace_mismatch`), the agent is
        unknown (`agent_not_found`), or the worktree cannot be made (`worktree_failed`).
      content:
        application/json:
          schema:
            type: object
            required: [error]
            properties:
              error: { type: string }
              code:
                type: string
                enum:
                  - invalid_request
                  - workspace_mismatch
                  - invalid_session_source
                  - agent_not_found
                  - agent_unsupported
                  - worktree_failed
          example:
            error: No agent is named qwne. The known agents are qwen and claude.
            code: agent_not_found
    CannotStart:
      description: Too many sessions are live (`session_limit_exceeded`), or the agent or its workspace could not be started. Try later.
      headers:
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code:
                type: string
                enum:
                  - session_limit_exceeded
                  - agent_unavailable
                  - workspace_runtime_unavailable
                  - storage_unavailable
                  - shutting_down
              hold:
                $ref: "#/components/schemas/Hold"
                description: Optional. The agent is logged out.
          example:
            error: "8 sessions are live, which is the limit."
            code: session_limit_exceeded
    PrNotFound:
      description: No channel knows this pull request.
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [pr_not_found] }
          example:
            error: No channel knows the pull request 9517.
            code: pr_not_found
    PrAmbiguous:
      description: Several repositories have a pull request of this number.
      content:
        application/json:
          schema:
            type: object
            required: [error, code]
            properties:
              error: { type: string }
              code: { type: string, enum: [pr_ambiguous] }
          example:
            error: "9517 could be acme/widgets#9517 or acme/gears#9517."
            code: pr_ambiguous

  schemas:
    Time:
      type: string
      format: date-time
      examples: ["2026-11-04T09:30:00.000Z"]

    PrState:
      type: string
      enum: [open, merged, closed]
      description: The state when the daemon last looked. It can lag behind the provider.

    PrUrl:
      type: string
      description: An http or https URL with no control characters. Any provider's is accepted.
      maxLength: 2048
      pattern: "^[Hh][Tt][Tt][Pp][Ss]?://[^\\x00-\\x1f\\x7f-\\x9f]+$"
      examples: ["https://github.com/acme/widgets/pull/9517"]

    BoundPr:
      type: object
      required: [number, url]
      properties:
        number: { type: integer, minimum: 1 }
        url: { $ref: "#/components/schemas/PrUrl" }
        state: { $ref: "#/components/schemas/PrState" }
        boundAt: { $ref: "#/components/schemas/Time" }

    PrBinding:
      type: object
      description: One session's bindings. A tombstone needs only `sessionId` and `prs`; other rows have `workspaceCwd` and `updatedAt` too.
      required: [sessionId, prs]
      properties:
        sessionId: { type: string, minLength: 1 }
        workspaceCwd: { type: string, description: The `cwd` to resume the session with. }
        sourceType:
          type: string
          description: Who made the session, as it was given at its start. A `channel` session answers in public, and never gets a private delivery.
        updatedAt:
          $ref: "#/components/schemas/Time"
          description: |
            The session's last activity, which never goes back. Admitting a prompt that is not relayed
            is activity. A daemon may also count that prompt's turn, a bind or an unbind, and a person's
            use of the session elsewhere. Nothing else counts: no resume, relayed turn, repeated key,
            close, archive or restart.
        prs:
          type: array
          items: { $ref: "#/components/schemas/BoundPr" }
        busy:
          type: boolean
          description: Optional. A prompt sent now would have to wait, for other turns or for the checkout.
        busyReason:
          type: string
          description: Optional. With `waitsForPerson`, what it waits for and what the person can do.
        waitsForPerson:
          type: boolean
          description: Optional. Its queue stands until a person answers a permission or gives back the checkout, which can take days.
        hold:
          $ref: "#/components/schemas/Hold"
          description: Optional. Why a relayed prompt should not be sent now.
        head:
          type: string
          description: Optional. The commit that the session's directory had when its last turn ended.
        promptedAt:
          $ref: "#/components/schemas/Time"
          description: Optional. When the session last admitted a prompt that was not relayed.

    PrBindings:
      type: object
      required: [bindings, partial]
      properties:
        bindings:
          type: array
          items: { $ref: "#/components/schemas/PrBinding" }
        partial: { type: boolean }
        partialReason:
          { type: string, description: "Optional. What could not be read, for people." }
      examples:
        - bindings:
            - sessionId: 3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d
              workspaceCwd: /srv/widgets
              sourceType: default
              updatedAt: "2026-11-04T09:30:00.000Z"
              prs:
                - { number: 9517, url: "https://github.com/acme/widgets/pull/9517", state: open }
            - { sessionId: 0d8e4a77-2c19-4b6a-b3f0-58a1c9e7d402, prs: [] }
          partial: false

    IdempotencyKey:
      type: string
      description: Chosen by the caller, and scoped to the session.
      minLength: 1
      maxLength: 200
      examples: ["github:comment:IC_kwDOAbc123"]

    PromptRequest:
      type: object
      required: [prompt]
      properties:
        prompt:
          type: array
          minItems: 1
          items:
            type: object
            required: [type, text]
            properties:
              type: { type: string, enum: [text] }
              text: { type: string }
        idempotencyKey: { $ref: "#/components/schemas/IdempotencyKey" }
        _meta:
          type: object
          additionalProperties: true
          description: |
            Three keys mark a prompt as **relayed** by a channel, not typed by the user:

            | Key | Value |
            |---|---|
            | `qwen.channel.prompt` | `true` |
            | `qwen.daemon.channelBoundRelay` | `true` |
            | `qwen.daemon.channelPromptAuthorization` | The daemon's relay credential, a secret apart from its token |

            They count only together. If one is missing or wrong, the prompt is admitted as an
            ordinary one. Either way all three are removed before the agent sees the prompt. A relayed
            prompt is not activity, and its text never binds a pull request.
          properties:
            homeward.coveredKeys:
              type: array
              maxItems: 100
              items: { $ref: "#/components/schemas/IdempotencyKey" }
              description: |
                With the `covered_keys` feature: a key for each thing that the prompt tells of. Settling
                one then answers with the latest prompt that covered it, so a caller that has lost its
                own records can learn what the session was told. They never refuse a prompt.
      examples:
        - prompt: [{ type: text, text: "CI failed on acme/widgets#9517." }]
          idempotencyKey: github:ci:9517:4f1c2ab

    Admission:
      type: object
      required: [promptId]
      properties:
        promptId: { type: string, minLength: 1 }
        lastEventId:
          type: integer
          description: Optional. Stream from this id to see all of the turn's events.
      examples:
        - { promptId: 7c9e6679-7425-40de-944b-e07fc1f90ae7, lastEventId: 41 }

    ResumeRequest:
      type: object
      properties:
        cwd: { type: string, description: The session's `workspaceCwd`. }
      examples:
        - { cwd: /srv/widgets }

    CreateSessionRequest:
      type: object
      properties:
        cwd:
          {
            type: string,
            description: "A workspace's directory; for Homeward, also one inside it. The primary workspace, if left out.",
          }
        sessionScope: { type: string, enum: [single, thread] }
        sourceType:
          type: string
          pattern: "^[a-z][a-z0-9_-]{0,63}$"
          description: A channel sends `channel`. Sessions of `agent` and `agent-host` are hidden.
        agent: { type: string, description: "With the `agents` feature: the agent's name." }
        mode: { $ref: "#/components/schemas/AgentChoice" }
        model: { $ref: "#/components/schemas/AgentChoice" }
        idempotencyKey:
          type: string
          minLength: 1
          maxLength: 200
          description: For Homeward, a repeat resumes the session that this key made, whatever else it says.
        trust:
          type: boolean
          description: For Homeward, register `cwd` as a workspace, but only if the session starts.
        worktree:
          type: object
          description: "With the `worktrees` feature: work in a new git worktree, on a new branch."
          properties:
            slug:
              type: string
              pattern: "^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
              description: Its name. `pr-N` checks out pull request N and binds it.
            about:
              type: string
              maxLength: 200
              description: The start of the task. With no `slug`, the name is made from its first words.
            base:
              type: string
              pattern: "^[^-\\s]\\S{0,199}$"
              description: The branch, tag or commit to start from. By default, the workspace's last commit.
      examples:
        - { cwd: /srv/widgets, sessionScope: thread }

    AgentChoice:
      type: string
      minLength: 1
      maxLength: 200
      description: |
        With the `agents` feature: a mode or a model, by the agent's own id or name for it. The session
        keeps it across sleeps. One that the agent refuses is a 400 `invalid_request`.

    Attachment:
      type: object
      required: [sessionId, workspaceCwd, clientId]
      properties:
        sessionId: { type: string, minLength: 1 }
        workspaceCwd: { type: string }
        clientId: { type: string, minLength: 1 }
        attached: { type: boolean, description: The session was live before this request. }
        createdAt: { $ref: "#/components/schemas/Time" }
        hasActivePrompt: { type: boolean }
        lastEventId: { type: integer }
      examples:
        - sessionId: 3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d
          workspaceCwd: /srv/widgets
          clientId: 5a1d7e90-0b3c-4d8f-a2e6-7c4b9f0e1d23
          attached: false

    Health:
      type: object
      required: [status]
      properties:
        status: { type: string, enum: [ok] }
      examples:
        - { status: ok }

    Capabilities:
      type: object
      required: [v, features]
      properties:
        v: { type: integer, description: The version of this answer's shape; 1. }
        features:
          type: array
          items: { type: string }
          description: |
            Ignore names that you do not know.

            | Feature | The daemon |
            |---|---|
            | `pr_bindings` | Has `GET /sessions/pr-bindings` |
            | `prompt_idempotency` | Honours `idempotencyKey` |
            | `session_turn_status` | Reports turns |
            | `durable` | Has the `durable` profile |
            | `comment_attribution` | Can tell whether an agent wrote a comment |
            | `covered_keys` | Keeps a prompt's `homeward.coveredKeys` |
            | `files` | Has `POST /session/{id}/files` |
            | `attachments` | Has `/session/{id}/attachments` |
            | `shell` | Lets `POST /session/{id}/shell` run commands |
            | `needs` | Has `GET /needs` |
            | `agents`, `worktrees` | Takes those fields in `POST /session` |
      examples:
        - { v: 1, features: [pr_bindings, prompt_idempotency, session_turn_status, durable] }

    BindRequest:
      type: object
      required: [pr]
      properties:
        pr:
          type: object
          required: [number, url]
          properties:
            number: { type: integer, minimum: 1 }
            url: { $ref: "#/components/schemas/PrUrl" }
            state: { $ref: "#/components/schemas/PrState" }
      examples:
        - pr: { number: 9517, url: "https://github.com/acme/widgets/pull/9517", state: open }

    UnbindRequest:
      type: object
      required: [url]
      properties:
        url: { $ref: "#/components/schemas/PrUrl" }

    SessionPr:
      type: object
      required: [number, url]
      properties:
        number: { type: integer, minimum: 1 }
        url: { $ref: "#/components/schemas/PrUrl" }
        state: { $ref: "#/components/schemas/PrState" }
        boundAt: { $ref: "#/components/schemas/Time" }
        source:
          type: string
          enum: [worktree, create, review]
          description: How it came to be bound. A full list drops `review` first, then none, `create` and `worktree`.
        issues:
          type: array
          description: The issues that it closes.
          items:
            type: object
            required: [number, url]
            properties:
              number: { type: integer, minimum: 1 }
              url: { $ref: "#/components/schemas/PrUrl" }
              state: { type: string }

    SessionPrs:
      type: object
      required: [sessionId, prs]
      properties:
        sessionId: { type: string }
        prs:
          type: array
          items: { $ref: "#/components/schemas/SessionPr" }
      examples:
        - sessionId: 3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d
          prs: [{ number: 9517, url: "https://github.com/acme/widgets/pull/9517", state: open }]

    SessionIds:
      type: object
      description: Each id comes back in one list of the answer.
      required: [sessionIds]
      properties:
        sessionIds:
          type: array
          minItems: 1
          maxItems: 100
          items: { type: string }
      examples:
        - { sessionIds: [3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d] }

    SessionErrors:
      type: array
      items:
        type: object
        required: [sessionId, error]
        properties:
          sessionId: { type: string }
          error: { type: string }

    ArchiveResult:
      type: object
      required: [archived, alreadyArchived, notFound, errors]
      properties:
        archived: { type: array, items: { type: string } }
        alreadyArchived: { type: array, items: { type: string } }
        notFound: { type: array, items: { type: string } }
        errors: { $ref: "#/components/schemas/SessionErrors" }
      examples:
        - {
            archived: [3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d],
            alreadyArchived: [],
            notFound: [],
            errors: [],
          }

    UnarchiveResult:
      type: object
      required: [unarchived, alreadyActive, notFound, errors]
      properties:
        unarchived: { type: array, items: { type: string } }
        alreadyActive: { type: array, items: { type: string } }
        notFound: { type: array, items: { type: string } }
        errors: { $ref: "#/components/schemas/SessionErrors" }
      examples:
        - {
            unarchived: [3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d],
            alreadyActive: [],
            notFound: [],
            errors: [],
          }

    DeleteResult:
      type: object
      required: [removed, notFound, errors]
      properties:
        removed: { type: array, items: { type: string } }
        notFound: { type: array, items: { type: string } }
        errors: { $ref: "#/components/schemas/SessionErrors" }
      examples:
        - { removed: [3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d], notFound: [], errors: [] }

    SessionEvent:
      type: object
      description: |
        Ignore types that you do not know. `KnownSessionEvent` gives the shape of each that is known.
      required: [v, type, data]
      properties:
        id: { type: integer, description: Rises within a session. }
        v: { type: integer, description: The version of this shape; 1. }
        type: { type: string }
        promptId: { type: string, description: The turn that it belongs to. }
        data: { type: object, additionalProperties: true }
      examples:
        - id: 42
          v: 1
          type: turn_complete
          promptId: 7c9e6679-7425-40de-944b-e07fc1f90ae7
          data: { stopReason: end_turn }

    KnownSessionEvent:
      description: A `SessionEvent` of a known type. A daemon with `sessions` sends the first six, and may send the rest.
      oneOf:
        - $ref: "#/components/schemas/SessionUpdateEvent"
        - $ref: "#/components/schemas/TurnCompleteEvent"
        - $ref: "#/components/schemas/PermissionRequestEvent"
        - $ref: "#/components/schemas/PermissionResolvedEvent"
        - $ref: "#/components/schemas/SessionMetadataUpdatedEvent"
        - $ref: "#/components/schemas/ReplayCompleteEvent"
        - $ref: "#/components/schemas/TurnAdmittedEvent"
        - $ref: "#/components/schemas/TurnStartedEvent"
        - $ref: "#/components/schemas/TurnErrorEvent"
        - $ref: "#/components/schemas/TurnCancelledEvent"
        - $ref: "#/components/schemas/SessionClosedEvent"
        - $ref: "#/components/schemas/TranscriptCutEvent"
      discriminator:
        propertyName: type
        mapping:
          session_update: "#/components/schemas/SessionUpdateEvent"
          turn_complete: "#/components/schemas/TurnCompleteEvent"
          permission_request: "#/components/schemas/PermissionRequestEvent"
          permission_resolved: "#/components/schemas/PermissionResolvedEvent"
          session_metadata_updated: "#/components/schemas/SessionMetadataUpdatedEvent"
          replay_complete: "#/components/schemas/ReplayCompleteEvent"
          turn_admitted: "#/components/schemas/TurnAdmittedEvent"
          turn_started: "#/components/schemas/TurnStartedEvent"
          turn_error: "#/components/schemas/TurnErrorEvent"
          turn_cancelled: "#/components/schemas/TurnCancelledEvent"
          session_closed: "#/components/schemas/SessionClosedEvent"
          transcript_cut: "#/components/schemas/TranscriptCutEvent"

    SessionUpdateEvent:
      type: object
      description: Something that the agent said or did. Within a turn it has the `promptId`.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [session_update] }
        promptId: { type: string }
        data:
          type: object
          required: [update]
          properties:
            update:
              type: object
              description: An ACP session update. A daemon may cut long strings, and leave out the agent's list of commands.
              required: [sessionUpdate]
              additionalProperties: true
              properties:
                sessionUpdate: { type: string }

    TurnCompleteEvent:
      type: object
      description: The agent ended the turn of that `promptId`. It follows the turn's updates.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [turn_complete] }
        promptId: { type: string }
        data:
          type: object
          required: [stopReason]
          properties:
            stopReason: { type: string, description: "The agent's own, as ACP names it." }
            usage: { $ref: "#/components/schemas/Usage" }

    PermissionRequestEvent:
      type: object
      description: The agent waits for an answer.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [permission_request] }
        promptId: { type: string }
        data: { $ref: "#/components/schemas/PermissionRequest" }

    PermissionResolvedEvent:
      type: object
      description: A permission request no longer waits.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [permission_resolved] }
        promptId: { type: string }
        data:
          type: object
          required: [requestId, outcome]
          properties:
            requestId: { type: string }
            outcome: { $ref: "#/components/schemas/PermissionOutcome" }

    SessionMetadataUpdatedEvent:
      type: object
      description: The bindings have changed, and these are all of them.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [session_metadata_updated] }
        promptId: { type: string }
        data:
          type: object
          required: [prs]
          properties:
            prs: { type: array, items: { $ref: "#/components/schemas/SessionPr" } }

    ReplayCompleteEvent:
      type: object
      description: What follows is new. It has no `id`.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [replay_complete] }
        promptId: { type: string }
        data: { type: object, additionalProperties: true }

    TurnAdmittedEvent:
      type: object
      description: A turn has joined the queue.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [turn_admitted] }
        promptId: { type: string }
        data:
          type: object
          required: [text, relayed]
          properties:
            text: { type: string }
            relayed: { type: boolean }
            background:
              type: boolean
              description: The turn has no prompt. It waits for work that the agent left running, and is admitted just before the turn that it follows ends.

    TurnStartedEvent:
      type: object
      description: The agent is given the prompt.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [turn_started] }
        promptId: { type: string }
        data:
          type: object
          required: [attempt]
          properties:
            attempt: { type: integer, description: Above 1 when a crash cut the turn short. }

    TurnErrorEvent:
      type: object
      description: The turn failed.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [turn_error] }
        promptId: { type: string }
        data:
          type: object
          required: [message]
          properties:
            message: { type: string }
            cause: { $ref: "#/components/schemas/FailureCause" }
            retryAt: { $ref: "#/components/schemas/Time" }

    TurnCancelledEvent:
      type: object
      description: Other daemons may send `turn_complete` with the reason `cancelled`.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [turn_cancelled] }
        promptId: { type: string }
        data:
          type: object
          required: [reason]
          properties:
            reason: { type: string }
            cause: { $ref: "#/components/schemas/FailureCause" }

    SessionClosedEvent:
      type: object
      description: The session was closed, archived or deleted.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [session_closed] }
        promptId: { type: string }
        data:
          type: object
          required: [reason]
          properties:
            reason: { type: string }

    TranscriptCutEvent:
      type: object
      description: Events before the next one are no longer kept. It has no `id`.
      required: [v, type, data]
      properties:
        id: { type: integer }
        v: { type: integer }
        type: { type: string, enum: [transcript_cut] }
        promptId: { type: string }
        data: { type: object, additionalProperties: true }

    FailureCause:
      type: string
      description: |
        Why a turn does not count. Treat a cause that you do not know as `unknown`.

        | Cause | What happened | Worth sending again |
        |---|---|---|
        | `usage_limit` | The model's quota or rate limit is spent | At `retryAt` |
        | `outage` | The model cannot be reached, or has a fault | At `retryAt` |
        | `no_output` | The agent ended the turn, and had said and done nothing | At `retryAt`, if there is one |
        | `login` | The agent is logged out, or its key was rejected | Once a person has logged in |
        | `lost_history` | The agent no longer has the conversation | Once a person has begun a fresh one |
        | `refused` | The model declined | If a person asks |
        | `cut_off` | The turn reached the model's limit on tokens or steps | If a person asks |
        | `cancelled` | It was cancelled, or its session was closed | If a person asks |
        | `withdrawn` | It was taken out of the queue | Never |
        | `unknown` | Anything else | If a person asks |
      examples: [usage_limit]

    TranscriptPage:
      type: object
      required: [events, lastEventId, isCut]
      properties:
        events:
          type: array
          description: Oldest first.
          items: { $ref: "#/components/schemas/SessionEvent" }
        lastEventId: { type: integer, description: Where a stream goes on from the latest page. }
        earlier: { type: integer, description: Present if there is an earlier page. }
        isCut: { type: boolean, description: What came before this page is no longer kept. }

    QueuedTurns:
      type: object
      required: [turns]
      properties:
        turns:
          type: array
          items:
            type: object
            required: [promptId, title, relayed]
            properties:
              promptId: { type: string }
              title: { type: string, description: The start of its prompt. }
              relayed: { type: boolean }

    WithdrawRequest:
      type: object
      required: [promptIds]
      properties:
        promptIds: { type: array, items: { type: string } }
      examples:
        - { promptIds: [7c9e6679-7425-40de-944b-e07fc1f90ae7] }

    Reopening:
      type: object
      required: [conversationId, cwd]
      properties:
        conversationId: { type: string, description: The agent's own id for it. }
        cwd: { type: string }

    Hold:
      type: object
      description: |
        Why a relayed prompt would fail now. `usage_limit`, `outage` and `login` hold all of an agent's
        sessions; `no_output` and `lost_history` hold one. A hold is gone at its `retryAt`, or once the
        model has answered a turn.

        A sender should wait while there is one. Relayed turns that were queued when it began fail
        with its cause, unstarted, so that their sender can judge later whether they are still news.
        A prompt that is sent during a hold is tried at once.
      required: [cause, message]
      properties:
        cause: { $ref: "#/components/schemas/FailureCause" }
        message: { type: string, description: What happened and what to do next. }
        retryAt:
          $ref: "#/components/schemas/Time"
          description: When it ends by itself. Without it, the hold waits for a person.
      examples:
        - cause: usage_limit
          message: The agent codex is at its usage limit.
          retryAt: "2026-11-04T21:00:00.000Z"

    Turn:
      type: object
      description: For Homeward a turn is `completed` only if the model answered, and went on to its own end.
      required: [state]
      properties:
        state:
          type: string
          enum: [queued, running, completed, cancelled, failed, error]
          description: All but the first two are final. `error` is what some daemons say for `failed`.
        promptText: { type: string }
        started:
          type: boolean
          description: Optional. Whether the agent was given the prompt, which a cancelled turn does not tell.
        stopReason: { type: string, description: "The agent's own, as ACP names it." }
        resultText:
          { type: string, description: "The agent's final reply, which a completed turn has." }
        usage: { $ref: "#/components/schemas/Usage" }
        pushed: { $ref: "#/components/schemas/Pushed" }
        pushedPending:
          type: boolean
          description: Optional. The turn has just ended, and git has not yet said what it pushed.
        cause:
          $ref: "#/components/schemas/FailureCause"
          description: Optional. Why a failed or cancelled turn does not count.
        retryAt:
          $ref: "#/components/schemas/Time"
          description: Optional. When a failed turn is worth sending again, under a new key.
        error:
          description: Why the turn failed or was cancelled. Homeward sends a string.
          oneOf:
            - type: string
            - type: object
              required: [message]
              properties:
                message: { type: string }
      examples:
        - {
            state: completed,
            started: true,
            stopReason: end_turn,
            resultText: Fixed the lint error and pushed.,
          }

    Usage:
      type: object
      description: What a turn used, as far as its agent reports it.
      properties:
        tokens: { type: integer, description: "Read and written, cached ones included." }
        cost:
          type: object
          required: [amount, currency]
          properties:
            amount: { type: number }
            currency: { type: string }

    Pushed:
      type: object
      description: What a relayed turn pushed from its directory. Left out where that is not known.
      required: [count, commits]
      properties:
        count: { type: integer }
        commits:
          type: array
          description: The latest 20, newest first.
          items:
            type: object
            required: [sha, subject]
            properties:
              sha: { type: string }
              subject: { type: string }

    PermissionRequest:
      type: object
      required: [requestId, toolCall, options]
      properties:
        requestId: { type: string }
        details:
          type: string
          description: |
            What the call would do, as plain text: the whole command, or each path with its diff, and
            then any other arguments. It can hold secrets, so keep it off public channels.
        toolCall:
          type: object
          description: The tool call, as ACP describes it, with what its earlier updates said.
          properties:
            toolCallId: { type: string }
            title: { type: string }
            kind: { type: string }
            rawInput:
              { type: object, additionalProperties: true, description: The tool's arguments. }
        options:
          type: array
          items:
            type: object
            required: [optionId, name, kind]
            properties:
              optionId: { type: string }
              name: { type: string }
              kind: { type: string, enum: [allow_once, allow_always, reject_once, reject_always] }

    PermissionOutcome:
      oneOf:
        - type: object
          required: [outcome, optionId]
          properties:
            outcome: { type: string, enum: [selected] }
            optionId: { type: string }
        - type: object
          required: [outcome]
          properties:
            outcome: { type: string, enum: [cancelled] }

    PermissionAnswer:
      type: object
      required: [outcome]
      properties:
        outcome: { $ref: "#/components/schemas/PermissionOutcome" }
      examples:
        - outcome: { outcome: selected, optionId: proceed_once }

    SettleRequest:
      type: object
      required: [idempotencyKey]
      properties:
        idempotencyKey: { $ref: "#/components/schemas/IdempotencyKey" }

    Settlement:
      oneOf:
        - type: object
          required: [outcome, promptId]
          properties:
            outcome: { type: string, enum: [admitted] }
            promptId: { type: string, minLength: 1 }
        - type: object
          required: [outcome]
          properties:
            outcome: { type: string, enum: [voided] }
      examples:
        - { outcome: admitted, promptId: 7c9e6679-7425-40de-944b-e07fc1f90ae7 }
        - { outcome: voided }

    Session:
      type: object
      required:
        [
          sessionId,
          title,
          state,
          agent,
          sourceType,
          workspaceCwd,
          cwd,
          createdAt,
          updatedAt,
          busy,
          pendingTurns,
          permissions,
          prs,
        ]
      properties:
        sessionId: { type: string }
        title:
          { type: string, description: The start of its first prompt. Empty until there is one. }
        state: { type: string, enum: [live, dormant, archived] }
        agent: { type: string }
        mode: { type: string, description: "The agent's mode, as it last reported it." }
        model: { type: string, description: "The agent's model, as it last reported it." }
        warning:
          type: string
          description: Present where a relayed prompt can make the agent act with no permission prompt.
        sourceType: { type: string }
        workspaceCwd: { type: string }
        cwd: { type: string, description: Where the agent works. }
        branch: { type: string, description: The branch that the session left its directory on. }
        worktree: { type: string, description: "Its worktree's slug, if the daemon made one." }
        createdAt: { $ref: "#/components/schemas/Time" }
        updatedAt: { $ref: "#/components/schemas/Time" }
        busy: { type: boolean }
        busyReason:
          { type: string, description: "Why a turn is held back, when it is not merely running." }
        hold: { $ref: "#/components/schemas/Hold" }
        startFailure:
          type: string
          description: Why its agent did not start at the last try. It stays until one does.
        lastFailure:
          type: string
          description: Why its last turn failed. It goes when another begins.
        terminal: { $ref: "#/components/schemas/Terminal" }
        pendingTurns: { type: integer, description: The running turn and the queued ones. }
        permissions:
          type: array
          description: The requests that wait for an answer.
          items: { $ref: "#/components/schemas/PermissionRequest" }
        prs:
          type: array
          items: { $ref: "#/components/schemas/SessionPr" }

    Terminal:
      type: object
      description: The agent's own program, if a hook has ever reported the session from it.
      required: [program, state, wakesInPlace]
      properties:
        program: { type: string, description: "Its name for people, such as `Claude Code`." }
        state:
          type: string
          enum: [idle, busy, closed]
          description: Until it is `closed` it runs the session's turns, and asks for permissions itself.
        pid: { type: integer }
        wakesInPlace: { type: boolean, description: "If not, turns wait until it has closed." }
        offBranch:
          type: boolean
          description: Events wait because the checkout is on another branch. A release lifts that.

    TerminalReport:
      type: object
      required: [agent, conversationId, pid, cwd, at, event]
      properties:
        agent: { type: string, description: "A preset's name, such as `claude`." }
        conversationId:
          { type: string, minLength: 1, maxLength: 200, description: The agent's own id for it. }
        pid: { type: integer, minimum: 1, maximum: 2147483647, description: The agent's process. }
        cwd: { type: string, pattern: "^/", maxLength: 4096 }
        transcriptPath: { type: string, pattern: "^/", maxLength: 4096 }
        at: { $ref: "#/components/schemas/Time" }
        event:
          type: string
          enum: [opened, typed, working, stopped, closed]
          description: "`typed` is a turn that the user began. `working` is any other sign of a turn."
        call:
          type: object
          description: A tool call that may open a pull request or post a comment.
          required: [id, tool, startedAt, ended, output]
          properties:
            id: { type: string }
            tool: { type: string }
            startedAt: { $ref: "#/components/schemas/Time" }
            ended: { type: boolean }
            input: { description: What any tool but the shell was given. }
            output: { type: string }
            shell:
              type: object
              required: [script, succeeded, reportsFailure, background]
              properties:
                script: { type: string }
                directory: { type: string }
                succeeded: { type: boolean }
                reportsFailure:
                  { type: boolean, description: The agent tells a failed command from a good one. }
                background: { type: boolean }

    TerminalOffer:
      type: object
      required: [id, text, expiresAt]
      properties:
        id: { type: string, description: The same for each offer of one prompt. The text holds it. }
        text: { type: string }
        expiresAt: { $ref: "#/components/schemas/Time" }

    SessionList:
      type: object
      required: [sessions]
      properties:
        sessions:
          type: array
          items: { $ref: "#/components/schemas/Session" }

    PrPreview:
      type: object
      description: Either `obstacle`, or all of the rest.
      properties:
        obstacle: { type: string, description: Why none can be opened from here. }
        branch: { type: string, description: What would be pushed. }
        repository: { type: string, description: Where it would be opened. }
        uncommitted:
          type: object
          description: The changes that it would leave out.
          required: [count, paths]
          properties:
            count: { type: integer, description: A new folder counts as one. }
            paths: { type: array, items: { type: string }, description: The first 20. }

    CreatePrRequest:
      type: object
      required: [title]
      properties:
        title: { type: string, minLength: 1, maxLength: 256 }
        body: { type: string, maxLength: 65536 }
        draft: { type: boolean }
      examples:
        - { title: Retry uploads that time out }

    AdoptRequest:
      type: object
      required: [cwd, sessionId]
      properties:
        cwd: { type: string }
        sessionId:
          { type: string, minLength: 1, maxLength: 200, description: The agent's own id for it. }
        agent: { type: string }
        mode: { $ref: "#/components/schemas/AgentChoice" }
        model: { $ref: "#/components/schemas/AgentChoice" }
        trust:
          type: boolean
          description: Register `cwd` as a workspace, but only if the session is adopted.
        bind:
          type: object
          description: Bind a pull request too. Without `pr`, it is the one of the directory's branch.
          properties:
            pr: { $ref: "#/components/schemas/PrReference" }

    AdoptableSessions:
      type: object
      required: [sessions]
      properties:
        sessions:
          type: array
          items:
            type: object
            required: [sessionId]
            properties:
              sessionId: { type: string }
              title: { type: string }
              updatedAt: { $ref: "#/components/schemas/Time" }

    AttributionRequest:
      type: object
      required: [at, ids, texts]
      properties:
        at:
          $ref: "#/components/schemas/Time"
          description: When the comment was made, by the provider's clock.
        ids:
          type: array
          description: The provider's ids for it.
          maxItems: 200
          items: { type: string, minLength: 1 }
        texts:
          type: array
          description: Its body; for a review, its inline comments too. One match is enough.
          maxItems: 200
          items: { type: string }
      examples:
        - { at: "2026-11-04T09:30:00.000Z", ids: ["2451908833"], texts: [Fixed in 4f1c2ab.] }

    Attribution:
      type: object
      required: [verdict]
      properties:
        verdict:
          type: string
          enum: [agent, nobody, pending]
          description: "`pending`: nothing matches yet, but a call that was running then has not ended."
        sessionId: { type: string }
      examples:
        - { verdict: agent, sessionId: 3f2b8c1a-6d4e-4f7a-9c55-1e2d3a4b5c6d }

    BackfillResult:
      type: object
      required: [workspaces]
      properties:
        workspaces:
          type: array
          items:
            type: object
            required:
              [
                workspaceCwd,
                scanned,
                bound,
                written,
                alreadyBound,
                overLimit,
                unresolved,
                writeErrors,
                ghAvailable,
              ]
            properties:
              workspaceCwd: { type: string }
              scanned: { type: integer, description: Sessions looked at. }
              bound: { type: integer, description: New bindings. }
              written: { type: integer, description: Sessions whose list changed. }
              alreadyBound: { type: integer, description: Pull requests that were bound before. }
              overLimit:
                { type: integer, description: Pull requests that a full list had no room for. }
              unresolved: { type: integer, description: Numbers for which no URL could be found. }
              writeErrors: { type: integer, description: Sessions whose list could not be stored. }
              ghAvailable:
                { type: boolean, description: "Whether `gh` answered. False on any other forge." }
              ghError: { type: string, description: "Why `gh` could not be asked." }
              forgeError:
                {
                  type: string,
                  description: Why a forge other than GitHub left a number unanswered.,
                }
              platform:
                type: string
                description: "Whose pull requests were looked up: `github`, `gitea`, `gitlab` or `aone`."
              error: { type: string, description: Why the workspace could not be scanned. }

    WorkspaceRequest:
      type: object
      required: [cwd]
      properties:
        cwd:
          {
            type: string,
            minLength: 1,
            description: An absolute path. `~` is the daemon's home folder.,
          }

    Workspace:
      type: object
      required: [cwd, trusted, primary]
      properties:
        cwd: { type: string }
        trusted:
          {
            type: boolean,
            description: "An untrusted workspace has no sessions, unless it is the primary.",
          }
        primary: { type: boolean }

    Workspaces:
      type: object
      required: [workspaces, agents]
      properties:
        workspaces:
          type: array
          items: { $ref: "#/components/schemas/Workspace" }
        agents: { type: array, items: { type: string } }
        installedAgents:
          description: Those of `agents` whose command the daemon finds.
          type: array
          items: { type: string }
        defaultAgent: { type: string }

    PrReference:
      type: string
      description: A pull request's URL, `owner/name#9517`, `#9517` or `9517`.
      minLength: 1
      maxLength: 2048
      examples: ["acme/widgets#9517"]

    PrRequest:
      type: object
      required: [pr]
      properties:
        pr: { $ref: "#/components/schemas/PrReference" }

    WatchedPr:
      type: object
      description: What a channel last saw of a pull request. What it does not know is left out.
      required:
        [
          channel,
          repository,
          number,
          url,
          boundUrls,
          sessionIds,
          autoWakes,
          waitingEvents,
          deadEvents,
        ]
      properties:
        channel: { type: string }
        repository: { type: string }
        number: { type: integer }
        url: { type: string }
        title: { type: string }
        boundUrls:
          type: array
          description: Its URLs as the bindings spell them, which differ from `url` after a rename.
          items: { type: string }
        sessionIds:
          type: array
          description: The sessions that follow it. Events go to the first.
          items: { type: string }
        seenAt:
          $ref: "#/components/schemas/Time"
          description: When the forge last answered about it. After a restart, up to an hour before that.
        stale:
          type: boolean
          description: Nobody follows it, or two polls have brought no answer, so it may have changed.
        state: { $ref: "#/components/schemas/PrState" }
        head: { type: string }
        ci: { type: string, enum: [failing, pending, passing, none] }
        conflicting: { type: boolean }
        paused:
          type: string
          enum: [by_hand, wake_limit]
          description: "`wake_limit`: CI, conflicts or bots woke its session `maxAutoWakes` times in a row."
        autoWakes: { type: integer }
        unreadable: { type: string, description: Why it could not be read at the last look. }
        waitingEvents: { type: integer }
        deadEvents: { type: integer }

    ShellResult:
      type: object
      required: [output, truncated, timedOut]
      properties:
        output: { type: string, description: The last 8 KiB of its output and errors together. }
        truncated: { type: boolean }
        exitCode: { type: integer, description: Left out if a signal ended it. }
        timedOut: { type: boolean }

    AttachedFile:
      type: object
      required: [name, data]
      properties:
        name: { type: string, maxLength: 1024 }
        data: { type: string, description: Its bytes in base64. }

    ChannelStatus:
      type: object
      required: [name, type, problems, quotas, waitingSenders]
      properties:
        name: { type: string }
        type: { type: string }
        account: { type: string, description: Whom the channel acts as. }
        connection:
          type: object
          description: For a channel that keeps a socket open. While it is dropped, `problems` says why.
          required: [state, since]
          properties:
            state: { type: string, enum: [connecting, connected, dropped] }
            since: { $ref: "#/components/schemas/Time" }
        lastPollAt: { $ref: "#/components/schemas/Time" }
        lastGoodPollAt: { $ref: "#/components/schemas/Time" }
        limitedUntil:
          $ref: "#/components/schemas/Time"
          description: The end of the rate limit that the channel is waiting out.
        problems:
          type: array
          description: What is wrong now, and what to do about it.
          items: { type: string }
        quotas:
          type: array
          items:
            type: object
            required: [resource, limit, remaining, resetAt]
            properties:
              resource: { type: string }
              limit: { type: integer }
              remaining: { type: integer }
              resetAt: { $ref: "#/components/schemas/Time" }
        waitingSenders:
          type: array
          description: Senders who are not heard until they are allowed.
          items:
            type: object
            required: [sender, since]
            properties:
              sender: { type: string }
              since: { $ref: "#/components/schemas/Time" }

    ChannelsStatus:
      type: object
      required: [channels, prs]
      properties:
        channels:
          type: array
          items: { $ref: "#/components/schemas/ChannelStatus" }
        snapshot:
          type: object
          description: The last time that the bindings were asked for, of all daemons together.
          required: [at, partial, causes]
          properties:
            at: { $ref: "#/components/schemas/Time" }
            partial: { type: boolean }
            causes: { type: array, items: { type: string } }
        prs:
          type: array
          description: The bound pull requests, and any other with a waiting or dead event.
          items: { $ref: "#/components/schemas/WatchedPr" }
        former:
          type: array
          description: Each channel's latest 200 that have left `prs`, for as long as it remembers them.
          items: { $ref: "#/components/schemas/WatchedPr" }
        unwatched:
          type: array
          description: The bindings that no channel can watch, less those known to be closed or merged.
          items:
            type: object
            required: [url, sessionId, why]
            properties:
              url: { type: string }
              sessionId: { type: string }
              why: { type: string, description: "The cause and the remedy, in plain English." }

    EventState:
      type: string
      enum: [waiting, delivered, published, ignored, superseded, retired, dead]

    EventKind:
      description: An open list. Later releases may add kinds; `summary` always says what happened.
      anyOf: [{ $ref: "#/components/schemas/KnownEventKind" }, { type: string }]

    KnownEventKind:
      type: string
      enum:
        - comment
        - review
        - opened
        - review_requested
        - assigned
        - ci_failure
        - ci_passed
        - merge_conflict
        - behind_base
        - ready_to_merge
        - head_change
        - state_change

    EventReason:
      description: Why an event is in its state, as an open list. Later releases may add reasons; `explanation` always says it in words.
      anyOf: [{ $ref: "#/components/schemas/KnownEventReason" }, { type: string }]

    KnownEventReason:
      type: string
      enum:
        # waiting
        - new
        - replayed
        - earlier_event
        - session_busy
        - ci_running
        - queue_full
        - waits_for_person
        - session_unavailable
        - send_unclear
        - send_failed
        - snapshot_incomplete
        - binding_expected
        - sender_unapproved
        - sender_unchecked
        - authorship_unclear
        - paused
        - hourly_limit
        - public_queue
        - usage_limit
        - model_unavailable
        - agent_logged_out
        - session_lost
        # delivered
        - admitted
        - turn_ended
        - unconfirmed
        - no_reply
        # published
        - replied
        # ignored
        - sender_refused
        - bot_not_allowed
        - own_comment
        - own_login
        - not_addressed
        - status_note
        # superseded
        - cleared
        - head_gone
        - head_known
        - pr_closed
        - thread_resolved
        - rerun
        - rerun_unconfirmed
        # retired
        - no_follower
        - withdrawn
        # dead
        - attempts_exhausted
        - waited_too_long
        - unsettled
        - turn_failed
        - turn_cancelled
        - reply_failed

    ChannelEvent:
      type: object
      required:
        [
          id,
          channel,
          key,
          generation,
          kind,
          repository,
          number,
          url,
          summary,
          state,
          reason,
          explanation,
          detectedAt,
          updatedAt,
        ]
      properties:
        id: { type: integer }
        channel: { type: string }
        key: { type: string, description: "The provider's id for it, or the transition instance." }
        generation:
          {
            type: integer,
            description: "1, and one more for each replay, or failed turn that is tried again.",
          }
        kind: { $ref: "#/components/schemas/EventKind" }
        repository: { type: string }
        number: { type: integer }
        url: { type: string, description: "The comment's link, or else the pull request's." }
        author: { type: string }
        summary: { type: string, description: One line. It can hold untrusted text. }
        state: { $ref: "#/components/schemas/EventState" }
        reason: { $ref: "#/components/schemas/EventReason" }
        explanation: { type: string, description: "The reason, in plain English." }
        detail: { type: string, description: What the daemon or the provider said. }
        retryAt:
          $ref: "#/components/schemas/Time"
          description: When an event that waits for its agent is tried again by itself.
        sessionId: { type: string }
        promptId: { type: string, description: The turn that it caused. }
        outcome: { $ref: "#/components/schemas/EventOutcome" }
        detectedAt: { $ref: "#/components/schemas/Time" }
        updatedAt: { $ref: "#/components/schemas/Time" }

    EventOutcome:
      type: object
      description: What came of an event's turn. Events that went in one prompt share it.
      required: [summary]
      properties:
        summary: { type: string, description: All of it in one line. It can hold untrusted text. }
        reply: { type: string, description: The first line of the agent's reply. }
        pushed: { $ref: "#/components/schemas/Pushed" }
        usage: { $ref: "#/components/schemas/Usage" }

    EventList:
      type: object
      required: [events]
      properties:
        events:
          type: array
          items: { $ref: "#/components/schemas/ChannelEvent" }

    Need:
      type: object
      required: [key, kind, cause, remedy]
      properties:
        key: { type: string, description: "Unique within its kind, and the same while it lasts." }
        kind: { type: string }
        cause: { type: string }
        remedy: { type: string }
        dismissible: { type: boolean, description: True if left out. }
        since: { $ref: "#/components/schemas/Time" }
        sessionId: { type: string }

    NeedList:
      type: object
      required: [needs]
      properties:
        needs:
          type: array
          items: { $ref: "#/components/schemas/Need" }

    AttentionItem:
      type: object
      required: [id, kind, cause, remedy, dismissible, prUrls]
      properties:
        id: { type: string, description: "The same while it lasts, across restarts too." }
        kind:
          type: string
          description: |
            An open list, which has `setup`, `storage`, `daemon`, `channel`, `permission`, `held`,
            `silent`, `lookup`, `agent`, `waiting`, `dead`, `paused`, `unreadable`, `unwatched`,
            `sender` and `notify`.
        cause: { type: string, description: One line. It can hold untrusted text. }
        remedy: { type: string, description: One line. It can hold untrusted text. }
        dismissible: { type: boolean }
        since:
          $ref: "#/components/schemas/Time"
          description: When it began, if that is known.
        retryAt:
          $ref: "#/components/schemas/Time"
          description: When it is tried again by itself.
        channel: { type: string }
        sender: { type: string, description: Who waits to be allowed. }
        sessionId: { type: string }
        prUrls:
          type: array
          description: The first 100 of the pull requests that it concerns.
          items: { type: string }
        events: { type: integer, description: How many events it holds up. }

    Attention:
      type: object
      required: [items, dismissed]
      properties:
        items:
          type: array
          items: { $ref: "#/components/schemas/AttentionItem" }
        dismissed:
          type: array
          description: Those that were dismissed, and whose cause lasts.
          items: { $ref: "#/components/schemas/AttentionItem" }

    DismissRequest:
      type: object
      properties:
        ids:
          type: array
          description: If left out, all that are dismissible.
          minItems: 1
          maxItems: 1000
          items: { type: string, minLength: 1, maxLength: 64 }
      examples:
        - { ids: [3fa91c07] }

    ReplayRequest:
      type: object
      properties:
        eventIds:
          type: array
          minItems: 1
          maxItems: 1000
          items: { type: integer, minimum: 1 }
        pr: { $ref: "#/components/schemas/PrReference" }
      examples:
        - { eventIds: [17] }

    AllowRequest:
      type: object
      required: [sender]
      properties:
        sender:
          { type: string, minLength: 1, maxLength: 200, description: A login or a chat user's id. }
        channel:
          type: string
          description: If left out, the channel where the sender is waiting, or else the only one.
      examples:
        - { sender: contributor }

    Backup:
      type: object
      required: [folder]
      properties:
        folder: { type: string, description: An absolute path on the daemon's machine. }

    SenderList:
      type: object
      required: [senders]
      properties:
        senders:
          type: array
          items:
            type: object
            required: [channel, sender, state, since]
            properties:
              channel: { type: string }
              sender: { type: string }
              state: { type: string, enum: [allowed, denied, waiting] }
              since: { $ref: "#/components/schemas/Time" }

    Allowed:
      type: object
      required: [sender, channel]
      properties:
        sender: { type: string }
        channel: { type: string }

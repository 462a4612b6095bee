-- Every row that release 0.1.0 left in daemon.db after `run --worktree fix`, a binding, and on Telegram
-- `/session follow 7 uploads`, `/session new docs` and a prompt. A $NAME was particular to that run.
INSERT INTO "bindings" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5','$FORGE/acme/widgets#7',0,7,'http://$FORGE/acme/widgets/pull/7',NULL,NULL,NULL,1798743975343);
INSERT INTO "events" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5',1,'turn_admitted','mybxpx6h-da1fbf63-350a-472f-9e9d-543d81fae019',1798743974202,195,'{"text":"Make uploads retry","relayed":false}');
INSERT INTO "events" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5',2,'turn_started','mybxpx6h-da1fbf63-350a-472f-9e9d-543d81fae019',1798743974210,358,'{"attempt":1}');
INSERT INTO "events" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5',3,'session_update','mybxpx6h-da1fbf63-350a-472f-9e9d-543d81fae019',1798743974298,599,'{"update":{"content":{"text":"Done.","type":"text"},"sessionUpdate":"agent_message_chunk"}}');
INSERT INTO "events" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5',4,'turn_complete','mybxpx6h-da1fbf63-350a-472f-9e9d-543d81fae019',1798743975190,774,'{"stopReason":"end_turn"}');
INSERT INTO "events" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5',5,'session_metadata_updated',NULL,1798743975347,1034,'{"prs":[{"number":7,"url":"http://$FORGE/acme/widgets/pull/7","boundAt":"2026-12-31T19:06:15.343Z"}]}');
INSERT INTO "events" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6',1,'turn_admitted','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10',1798743977903,191,'{"text":"Write the docs","relayed":false}');
INSERT INTO "events" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6',2,'turn_started','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10',1798743977910,354,'{"attempt":1}');
INSERT INTO "events" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6',3,'session_update','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10',1798743977932,595,'{"update":{"content":{"text":"Done.","type":"text"},"sessionUpdate":"agent_message_chunk"}}');
INSERT INTO "events" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6',4,'turn_complete','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10',1798743977932,770,'{"stopReason":"end_turn"}');
INSERT INTO "idempotency_keys" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6','channel:bafa934467f4ea48a27645e436e825febbd32127dc26c4abffa9cc2df5fe9f69','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10',0);
INSERT INTO "session_uses" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6',1798743978431,0);
INSERT INTO "sessions" VALUES('3f8ff270-a07f-4364-89a3-1c22dcfb3fc5','scripted','$UPLOADS','kept','default','$WORKSPACE','$HOME/worktrees/widgets-a3ede7/fix','fix','worktree-fix','Make uploads retry','worktree-fix','$COMMIT',0,1,0,5,1034,1798743974174,1798743975347,1798743974202);
INSERT INTO "sessions" VALUES('cdbd14f8-7d09-497b-aa92-4f5f049b54b6','scripted','$DOCS','kept','channel','$WORKSPACE','$WORKSPACE',NULL,NULL,'Write the docs','main','$COMMIT',0,0,0,4,770,1798743976146,1798743977903,1798743977903);
INSERT INTO "turns" VALUES(1,'3f8ff270-a07f-4364-89a3-1c22dcfb3fc5','mybxpx6h-da1fbf63-350a-472f-9e9d-543d81fae019','["Make uploads retry"]',0,'completed',1,'end_turn','Done.',NULL,1798743975190);
INSERT INTO "turns" VALUES(2,'cdbd14f8-7d09-497b-aa92-4f5f049b54b6','mybxq01b-54a67151-e0e7-4de0-a1fb-a41569e7ff10','["Write the docs"]',0,'completed',1,'end_turn','Done.',NULL,1798743977932);

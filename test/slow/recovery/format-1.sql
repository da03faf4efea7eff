-- A store as teamd 0.1 wrote it, with PROJECT for the folder of its teams. Never edit it.
CREATE TABLE leads ( id INTEGER PRIMARY KEY AUTOINCREMENT, client TEXT NOT NULL, pid INTEGER NOT NULL, startTime TEXT NOT NULL, conversation TEXT, transcript TEXT, permissionMode TEXT, UNIQUE (pid, startTime) );
CREATE TABLE teams ( id TEXT PRIMARY KEY, name TEXT NOT NULL, project TEXT NOT NULL, cwd TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'active', createdAt INTEGER NOT NULL, updatedAt INTEGER NOT NULL, isOneOff INTEGER NOT NULL DEFAULT 0, retentionDays REAL, tasksMade INTEGER NOT NULL DEFAULT 0, standstill TEXT, hasBranch INTEGER NOT NULL DEFAULT 0, budget TEXT, budgetLevel TEXT NOT NULL DEFAULT 'within', hasTranscripts INTEGER NOT NULL DEFAULT 1, isStopped INTEGER NOT NULL DEFAULT 0 );
CREATE INDEX teams_by_project ON teams (project, name);
CREATE UNIQUE INDEX active_teams ON teams (project, name) WHERE status = 'active';
CREATE TABLE members ( id INTEGER PRIMARY KEY AUTOINCREMENT, teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, name TEXT NOT NULL, kind TEXT NOT NULL, isCurrent INTEGER NOT NULL DEFAULT 1, leadId INTEGER REFERENCES leads ON DELETE SET NULL );
CREATE INDEX members_by_team ON members (teamId, kind);
CREATE UNIQUE INDEX current_members ON members (teamId, name) WHERE isCurrent;
CREATE INDEX members_by_lead ON members (leadId) WHERE leadId IS NOT NULL;
CREATE TABLE workers ( id INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE, adapter TEXT NOT NULL, model TEXT, effort TEXT, cwd TEXT NOT NULL, systemPrompt TEXT, env TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'starting', conversation TEXT, inTurn INTEGER NOT NULL DEFAULT 0, crashes INTEGER NOT NULL DEFAULT 0, isLeaving INTEGER NOT NULL DEFAULT 0, pause TEXT, peerMessages INTEGER NOT NULL DEFAULT 0, lastPeerMessage INTEGER, lastDispatcher INTEGER, tokens INTEGER NOT NULL DEFAULT 0, usd REAL, role TEXT, access TEXT NOT NULL DEFAULT 'edit', tools TEXT, isPlanning INTEGER NOT NULL DEFAULT 0, planAnsweredAt INTEGER NOT NULL DEFAULT 0, isIsolated INTEGER NOT NULL DEFAULT 0, fallback TEXT, budget TEXT, budgetLevel TEXT NOT NULL DEFAULT 'within', isOverBudget INTEGER NOT NULL DEFAULT 0, limitedUntil INTEGER, chargedTaskId INTEGER, lastTurn TEXT, lastWords TEXT, awaits TEXT NOT NULL DEFAULT '[]', openGate TEXT, idleFailures INTEGER NOT NULL DEFAULT 0, asideBranch TEXT, isHeld INTEGER NOT NULL DEFAULT 0, turnStartedAt INTEGER, toolCalls INTEGER NOT NULL DEFAULT 0 );
CREATE TABLE messages ( id INTEGER PRIMARY KEY AUTOINCREMENT, teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, senderId INTEGER, sender TEXT NOT NULL, kind TEXT NOT NULL, summary TEXT, replyTo INTEGER, threadId INTEGER, taskId INTEGER, preempt INTEGER NOT NULL, createdAt INTEGER NOT NULL, text TEXT NOT NULL );
CREATE INDEX messages_by_team ON messages (teamId);
CREATE INDEX messages_by_sender ON messages (senderId);
CREATE TABLE deliveries ( memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, messageId INTEGER NOT NULL, state TEXT NOT NULL DEFAULT 'queued', wake TEXT NOT NULL, isOwed INTEGER NOT NULL, isCopy INTEGER NOT NULL, isRepeat INTEGER NOT NULL DEFAULT 0, handover TEXT, reportId INTEGER, PRIMARY KEY (memberId, messageId) ) WITHOUT ROWID;
CREATE INDEX deliveries_by_message ON deliveries (messageId);
CREATE INDEX unread ON deliveries (memberId, messageId, state, wake) WHERE state IN ('queued', 'handed');
CREATE INDEX in_handover ON deliveries (memberId, handover) WHERE handover IS NOT NULL;
CREATE INDEX owed ON deliveries (memberId, messageId) WHERE isOwed;
CREATE TABLE reports ( id INTEGER PRIMARY KEY AUTOINCREMENT, teamId TEXT NOT NULL, workerId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE, recipientId INTEGER NOT NULL, inTurn INTEGER NOT NULL DEFAULT 1, replyTo INTEGER, text TEXT );
CREATE INDEX reports_by_team ON reports (teamId);
CREATE INDEX reports_by_worker ON reports (workerId);
CREATE TABLE draws ( reportId INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE, peerId INTEGER NOT NULL, text TEXT, PRIMARY KEY (reportId, peerId) );
CREATE INDEX draws_by_peer ON draws (peerId);
CREATE TABLE events ( seq INTEGER PRIMARY KEY AUTOINCREMENT, at INTEGER NOT NULL, type TEXT NOT NULL, teamId TEXT REFERENCES teams ON DELETE CASCADE, memberId INTEGER, messageId INTEGER, data TEXT NOT NULL );
CREATE INDEX events_by_team ON events (teamId);
CREATE INDEX events_by_type ON events (teamId, type);
CREATE INDEX events_by_member ON events (memberId) WHERE memberId IS NOT NULL;
CREATE INDEX events_by_message ON events (messageId) WHERE messageId IS NOT NULL;
CREATE TABLE requests ( seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, result TEXT NOT NULL );
CREATE TABLE approvals ( id INTEGER PRIMARY KEY, teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, workerId INTEGER NOT NULL, subject TEXT NOT NULL, ending TEXT, request TEXT NOT NULL );
CREATE INDEX approvals_by_team ON approvals (teamId, ending);
CREATE TABLE allowances ( teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, subject TEXT NOT NULL, request TEXT NOT NULL, isPrefix INTEGER NOT NULL );
CREATE INDEX allowances_by_team ON allowances (teamId, subject);
CREATE TABLE tasks ( id INTEGER PRIMARY KEY AUTOINCREMENT, teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, number INTEGER NOT NULL, status TEXT NOT NULL DEFAULT 'pending', phase TEXT, batchId INTEGER, creatorId INTEGER NOT NULL, assigneeId INTEGER, holderId INTEGER, reviewerId INTEGER, mailId INTEGER, role TEXT, files TEXT NOT NULL, declinedBy TEXT NOT NULL DEFAULT '[]', pressure TEXT NOT NULL DEFAULT 'none', failures INTEGER NOT NULL DEFAULT 0, isOverridden INTEGER NOT NULL DEFAULT 0, checkedCommit TEXT, isUntold INTEGER NOT NULL DEFAULT 0, tokens INTEGER NOT NULL DEFAULT 0, usd REAL, createdAt INTEGER NOT NULL, updatedAt INTEGER NOT NULL, toldSilence INTEGER, baseCommit TEXT, title TEXT NOT NULL, summary TEXT, notes TEXT, body TEXT, UNIQUE (teamId, number) );
CREATE INDEX open_tasks ON tasks (teamId, number) WHERE status IN ('pending', 'in_progress', 'in_review');
CREATE INDEX untold_tasks ON tasks (teamId, number) WHERE isUntold;
CREATE TABLE dependencies ( taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE, neededId INTEGER NOT NULL, PRIMARY KEY (taskId, neededId) ) WITHOUT ROWID;
CREATE INDEX dependents ON dependencies (neededId);
CREATE TABLE gathers ( teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE, recipientId INTEGER NOT NULL, workerId INTEGER NOT NULL, PRIMARY KEY (teamId, recipientId, workerId) ) WITHOUT ROWID;
CREATE TABLE worktrees ( path TEXT PRIMARY KEY, teamId TEXT NOT NULL, workerId INTEGER UNIQUE, ownerId INTEGER NOT NULL, checkout TEXT NOT NULL, gitDir TEXT, branch TEXT, teamBranch TEXT NOT NULL );
CREATE TABLE trust ( project TEXT PRIMARY KEY, gates TEXT NOT NULL );
CREATE TABLE joined ( id INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE, role TEXT NOT NULL, client TEXT, protocol INTEGER, joinedAt INTEGER NOT NULL, seenAt INTEGER NOT NULL, leftAt INTEGER );
CREATE VIRTUAL TABLE message_index USING fts5 ( text, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1' );
CREATE TRIGGER unindex_message AFTER DELETE ON messages BEGIN DELETE FROM message_index WHERE rowid = old.id; END;
CREATE TABLE browsers ( cookieDigest TEXT PRIMARY KEY, keyDigest TEXT NOT NULL, expiresAt INTEGER NOT NULL );
CREATE TABLE web_port ( id INTEGER PRIMARY KEY, wanted INTEGER NOT NULL, port INTEGER NOT NULL );
INSERT INTO teams VALUES ('t9863aa250c', 'old', 'PROJECT', 'PROJECT', 'archived', 1798275297711, 1798275298361, 0, NULL, 0, NULL, 0, NULL, 'within', 1, 0);
INSERT INTO teams VALUES ('t755f40bddd', 'crew', 'PROJECT', 'PROJECT', 'active', 1798275298449, 1798275298449, 0, NULL, 2, NULL, 0, '{"tokens":900000}', 'within', 1, 0);
INSERT INTO members VALUES (1, 't9863aa250c', 'lead', 'lead', 1, NULL);
INSERT INTO members VALUES (2, 't9863aa250c', 'user', 'user', 1, NULL);
INSERT INTO members VALUES (3, 't9863aa250c', 'cy', 'joined', 1, NULL);
INSERT INTO members VALUES (4, 't755f40bddd', 'lead', 'lead', 1, NULL);
INSERT INTO members VALUES (5, 't755f40bddd', 'user', 'user', 1, NULL);
INSERT INTO members VALUES (6, 't755f40bddd', 'ann', 'worker', 1, NULL);
INSERT INTO members VALUES (7, 't755f40bddd', 'ben', 'joined', 1, NULL);
INSERT INTO workers VALUES (6, 'claude-code', NULL, NULL, 'PROJECT', NULL, '{}', 'running', 'e71f4618-babb-414b-8815-7780ffce4bdb', 0, 0, 0, NULL, 0, NULL, 5, 120, 0.01, NULL, 'edit', NULL, 0, 0, 0, NULL, NULL, 'within', 0, NULL, NULL, 'completed', 'ann got: First job', '[]', NULL, 0, NULL, 0, 1798275299298, 0);
INSERT INTO messages VALUES (1, 't9863aa250c', 3, 'cy', 'message', NULL, NULL, NULL, NULL, 0, 1798275298131, 'The archived needle');
INSERT INTO messages VALUES (2, 't755f40bddd', 5, 'user', 'dispatch', NULL, NULL, NULL, NULL, 0, 1798275298925, 'First job');
INSERT INTO messages VALUES (3, 't755f40bddd', 6, 'ann', 'reply', NULL, 2, 2, NULL, 0, 1798275299314, 'ann got: First job');
INSERT INTO messages VALUES (4, 't755f40bddd', 5, 'user', 'message', NULL, NULL, NULL, NULL, 0, 1798275299578, 'Grüße, ben');
INSERT INTO messages VALUES (5, 't755f40bddd', 5, 'user', 'task', NULL, NULL, NULL, 1, 0, 1798275299864, 'Task t1: Survey

Before you begin, call task_update with id "t1" and action "claim".

When it is done, call task_update with id "t1", action "complete" and a summary. Only that summary is passed on, not your final text. If you need a decision, ask with send_message.');
INSERT INTO messages VALUES (6, 't755f40bddd', 5, 'user', 'task', NULL, NULL, NULL, 2, 0, 1798275300286, 'Task t2: Build

It builds on:
- t1 "Survey" by ben: "Surveyed"

Before you begin, call task_update with id "t2" and action "claim".

When it is done, call task_update with id "t2", action "complete" and a summary. Only that summary is passed on, not your final text. If you need a decision, ask with send_message.');
INSERT INTO deliveries VALUES (2, 1, 'queued', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO deliveries VALUES (5, 3, 'queued', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO deliveries VALUES (6, 2, 'answered', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO deliveries VALUES (7, 4, 'queued', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO deliveries VALUES (7, 5, 'queued', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO deliveries VALUES (7, 6, 'queued', 'now', 0, 0, 0, NULL, NULL);
INSERT INTO events VALUES (1, 1798275297603, 'daemon.started', NULL, NULL, NULL, '{"pid":24356,"version":"0.1.0"}');
INSERT INTO events VALUES (2, 1798275297712, 'team.created', 't9863aa250c', NULL, NULL, '{"cwd":"PROJECT"}');
INSERT INTO events VALUES (3, 1798275297966, 'member.joined', 't9863aa250c', 3, NULL, '{"role":"cy"}');
INSERT INTO events VALUES (4, 1798275298132, 'message.stored', 't9863aa250c', 3, 1, '{"id":"m1","from":"cy","to":["user"],"kind":"message","chars":19}');
INSERT INTO events VALUES (5, 1798275298361, 'team.archived', 't9863aa250c', NULL, NULL, '{}');
INSERT INTO events VALUES (6, 1798275298449, 'team.created', 't755f40bddd', NULL, NULL, '{"cwd":"PROJECT"}');
INSERT INTO events VALUES (7, 1798275298635, 'worker.added', 't755f40bddd', 6, NULL, '{"adapter":"claude-code","mode":"create"}');
INSERT INTO events VALUES (8, 1798275298923, 'worker.started', 't755f40bddd', 6, NULL, '{"pid":24458,"resumed":false}');
INSERT INTO events VALUES (9, 1798275298925, 'worker.ready', 't755f40bddd', 6, NULL, '{}');
INSERT INTO events VALUES (10, 1798275298925, 'message.stored', 't755f40bddd', 5, 2, '{"id":"m2","from":"user","to":["ann"],"kind":"dispatch","chars":9}');
INSERT INTO events VALUES (11, 1798275298938, 'mail.handed', 't755f40bddd', 6, 2, '{"id":"m2","to":"ann (pid 24458)"}');
INSERT INTO events VALUES (12, 1798275299298, 'turn.started', 't755f40bddd', 6, NULL, '{}');
INSERT INTO events VALUES (13, 1798275299305, 'mail.seen', 't755f40bddd', 6, 2, '{"id":"m2"}');
INSERT INTO events VALUES (14, 1798275299307, 'step.text', 't755f40bddd', 6, NULL, '{"text":"ann got: First job"}');
INSERT INTO events VALUES (15, 1798275299311, 'usage.counted', 't755f40bddd', 6, NULL, '{"tokens":120,"usd":0.01}');
INSERT INTO events VALUES (16, 1798275299312, 'turn.ended', 't755f40bddd', 6, NULL, '{"outcome":"completed"}');
INSERT INTO events VALUES (17, 1798275299315, 'message.stored', 't755f40bddd', 6, 3, '{"id":"m3","from":"ann","to":["user"],"kind":"reply","chars":18}');
INSERT INTO events VALUES (18, 1798275299315, 'mail.answered', 't755f40bddd', 6, 2, '{"id":"m2","by":"m3"}');
INSERT INTO events VALUES (19, 1798275299452, 'member.joined', 't755f40bddd', 7, NULL, '{"role":"ben"}');
INSERT INTO events VALUES (20, 1798275299578, 'message.stored', 't755f40bddd', 5, 4, '{"id":"m4","from":"user","to":["ben"],"kind":"message","chars":10}');
INSERT INTO events VALUES (21, 1798275299858, 'task.changed', 't755f40bddd', NULL, NULL, '{"id":"t1","what":"created","status":"pending"}');
INSERT INTO events VALUES (22, 1798275299859, 'task.changed', 't755f40bddd', NULL, NULL, '{"id":"t2","what":"created","status":"pending"}');
INSERT INTO events VALUES (23, 1798275299864, 'task.changed', 't755f40bddd', NULL, NULL, '{"id":"t1","what":"offered","status":"pending"}');
INSERT INTO events VALUES (24, 1798275299864, 'message.stored', 't755f40bddd', 5, 5, '{"id":"m5","from":"user","to":["ben"],"kind":"task","chars":266}');
INSERT INTO events VALUES (25, 1798275300086, 'task.changed', 't755f40bddd', 7, NULL, '{"id":"t1","what":"claimed","status":"in_progress"}');
INSERT INTO events VALUES (26, 1798275300285, 'task.changed', 't755f40bddd', 7, NULL, '{"id":"t1","what":"completed","status":"completed"}');
INSERT INTO events VALUES (27, 1798275300286, 'task.changed', 't755f40bddd', NULL, NULL, '{"id":"t2","what":"offered","status":"pending"}');
INSERT INTO events VALUES (28, 1798275300286, 'message.stored', 't755f40bddd', 5, 6, '{"id":"m6","from":"user","to":["ben"],"kind":"task","chars":313}');
INSERT INTO events VALUES (29, 1798275300502, 'daemon.stopped', NULL, NULL, NULL, '{"why":"teamd stop"}');
INSERT INTO tasks VALUES (1, 't755f40bddd', 1, 'completed', NULL, 1, 5, 7, 7, NULL, 5, NULL, '[]', '[]', 'none', 0, 0, NULL, 1, 0, NULL, 1798275299858, 1798275300285, NULL, NULL, 'Survey', 'Surveyed', NULL, NULL);
INSERT INTO tasks VALUES (2, 't755f40bddd', 2, 'pending', NULL, 1, 5, 7, NULL, NULL, 6, NULL, '[]', '[]', 'none', 0, 0, NULL, 0, 0, NULL, 1798275299858, 1798275300286, NULL, NULL, 'Build', NULL, NULL, NULL);
INSERT INTO dependencies VALUES (2, 1);
INSERT INTO joined VALUES (3, 'cy', NULL, NULL, 1798275297966, 1798275297966, NULL);
INSERT INTO joined VALUES (7, 'ben', NULL, NULL, 1798275299452, 1798275299452, NULL);
PRAGMA user_version = 1;

// Makes the rows that were carried over agree with each other again. It runs on the newest format.
import type Sqlite from 'better-sqlite3';

const LEAD = (teamId: string) => `(SELECT id FROM members WHERE teamId = ${teamId} AND kind = 'lead')`;
const NO_MEMBER = 'NOT IN (SELECT id FROM members)';

/** For a team of which neither the row nor an index is left. */
const TEAMS = `
  INSERT OR IGNORE INTO teams (id, name, project, cwd, status, createdAt, updatedAt)
  SELECT teamId,
    ifnull((SELECT result ->> 'name' FROM requests WHERE result ->> 'id' = e.teamId), teamId), data ->> 'cwd', data ->> 'cwd',
    iif(EXISTS (SELECT 1 FROM events WHERE teamId = e.teamId AND type = 'team.archived'), 'archived', 'active'), at, at
  FROM events e WHERE type = 'team.created' AND teamId NOT IN (SELECT id FROM teams);`;

const MEMBERS = `
  UPDATE members SET leadId = NULL WHERE leadId NOT IN (SELECT id FROM leads);
  UPDATE members SET name = kind, isCurrent = 1 WHERE kind IN ('lead', 'user');
  INSERT INTO members (teamId, name, kind) SELECT t.id, value, value FROM teams t, json_each('["lead", "user"]')
    WHERE NOT EXISTS (SELECT 1 FROM members WHERE teamId = t.id AND kind = value);
  INSERT OR IGNORE INTO workers (id, adapter, cwd, env, access, state)
    SELECT m.id, 'unknown', t.cwd, '{}', 'read-only', 'removed' FROM members m JOIN teams t ON t.id = m.teamId WHERE kind = 'worker';
  UPDATE members SET isCurrent = 0 WHERE id IN (SELECT id FROM workers WHERE adapter = 'unknown');
  UPDATE workers SET state = 'removed', inTurn = 0 WHERE id IN (SELECT id FROM members WHERE NOT isCurrent);
  UPDATE workers SET lastDispatcher = NULL WHERE lastDispatcher ${NO_MEMBER};
  UPDATE workers SET chargedTaskId = NULL WHERE chargedTaskId NOT IN (SELECT id FROM tasks);
  UPDATE workers SET conversationTaskId = NULL WHERE conversationTaskId NOT IN (SELECT id FROM tasks);
  UPDATE conversations SET taskId = NULL WHERE taskId NOT IN (SELECT id FROM tasks);
  INSERT OR IGNORE INTO joined (id, role, joinedAt, seenAt)
    SELECT m.id, m.name, t.createdAt, t.createdAt FROM members m JOIN teams t ON t.id = m.teamId WHERE kind = 'joined';
  DELETE FROM gathers WHERE workerId ${NO_MEMBER} OR recipientId ${NO_MEMBER};`;

const MAIL = `
  UPDATE messages SET senderId = NULL WHERE senderId ${NO_MEMBER};
  UPDATE messages SET sender = ifnull((SELECT name FROM members WHERE id = senderId), 'system') WHERE sender = '';
  UPDATE messages SET taskId = NULL WHERE taskId NOT IN (SELECT id FROM tasks);
  DELETE FROM deliveries WHERE messageId NOT IN (SELECT id FROM messages);
  UPDATE deliveries SET owedTo = (SELECT ifnull(senderId, ${LEAD('messages.teamId')}) FROM messages WHERE id = messageId)
    WHERE owedTo ${NO_MEMBER};
  DELETE FROM report_peers WHERE peerId ${NO_MEMBER};
  DELETE FROM final_texts WHERE authorId ${NO_MEMBER};
  DELETE FROM approvals WHERE id NOT IN (SELECT id FROM messages);
  UPDATE deliveries SET reportId = NULL WHERE reportId NOT IN (SELECT id FROM reports);
  UPDATE reports SET recipientId = ${LEAD('reports.teamId')}, inTurn = ifnull((SELECT inTurn FROM workers WHERE id = workerId), 0)
    WHERE recipientId ${NO_MEMBER};`;

const BOARD = `
  DELETE FROM tasks WHERE attemptOf IS NOT NULL AND attemptOf NOT IN (SELECT id FROM tasks);
  UPDATE tasks SET reverts = NULL WHERE reverts NOT IN (SELECT id FROM tasks);
  UPDATE tasks SET startsFrom = NULL WHERE startsFrom NOT IN (SELECT id FROM submissions);
  UPDATE tasks SET status = 'pending' WHERE contest IS NOT NULL AND status GLOB 'in_*'
    AND NOT EXISTS (SELECT 1 FROM tasks a WHERE a.attemptOf = tasks.id);
  UPDATE teams SET tasksMade = max(tasksMade, ifnull((SELECT max(number) FROM tasks WHERE teamId = teams.id AND attemptOf IS NULL), 0));
  INSERT OR IGNORE INTO team_branches (teamId, name, checkout)
    SELECT teamId, rtrim(branch, replace(branch, '/', '')) || 'all', checkout FROM workspaces WHERE branch != '';
  UPDATE tasks SET submissionId = NULL, phase = NULL, status = iif(status = 'in_review', 'in_progress', status)
    WHERE submissionId IS NOT NULL AND submissionId NOT IN (SELECT id FROM submissions);
  UPDATE tasks SET creatorId = ${LEAD('tasks.teamId')} WHERE creatorId ${NO_MEMBER};
  UPDATE tasks SET reviewerId = ${LEAD('tasks.teamId')} WHERE reviewerId ${NO_MEMBER};
  UPDATE tasks SET assigneeId = NULL WHERE assigneeId ${NO_MEMBER};
  UPDATE tasks SET holderId = NULL, phase = NULL, status = iif(status GLOB 'in_*', 'pending', status) WHERE holderId ${NO_MEMBER};
  UPDATE tasks SET mailId = NULL WHERE mailId NOT IN (SELECT id FROM messages);
  DELETE FROM dependencies WHERE neededId NOT IN (SELECT id FROM tasks);
  UPDATE tasks SET
    overlaps = NULL,
    actorId = iif(phase IS NULL, CASE status WHEN 'in_review' THEN reviewerId WHEN 'in_progress' THEN holderId END, NULL),
    blockerCount = (
      SELECT count(*) FROM dependencies d JOIN tasks t ON t.id = d.neededId WHERE d.taskId = tasks.id AND t.status != 'completed'
    );`;

/** Removing a row may leave others without theirs. */
function removeOrphans(sqlite: Sqlite.Database): void {
  const keys = sqlite.prepare<[], { child: string; column: string; parent: string }>(
    `SELECT t.name AS child, k."from" AS column, k."table" AS parent
     FROM pragma_table_list t, pragma_foreign_key_list(t.name) k WHERE k.on_delete = 'CASCADE'`,
  );
  for (let removed = 1; removed > 0; ) {
    removed = 0;
    for (const { child, column, parent } of keys.all()) {
      removed += sqlite.prepare(`DELETE FROM ${child} WHERE ${column} NOT IN (SELECT id FROM ${parent})`).run().changes;
    }
  }
}

export function mend(sqlite: Sqlite.Database): void {
  sqlite.exec(TEAMS);
  removeOrphans(sqlite);
  sqlite.exec(MEMBERS + MAIL + BOARD);
}

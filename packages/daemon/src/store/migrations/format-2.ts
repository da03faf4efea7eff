export const FORMAT_2 = `
  -- Why a worker is paused is one set of reasons.
  ALTER TABLE workers ADD COLUMN pauses TEXT NOT NULL DEFAULT '[]';
  ALTER TABLE workers ADD COLUMN isPauseUntold INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE workers ADD COLUMN stops INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE workers ADD COLUMN hasBackgroundCommand INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE workers ADD COLUMN needsIdleCheck INTEGER NOT NULL DEFAULT 0;
  UPDATE workers SET isPauseUntold = pause IS 'untold', pauses = (
    SELECT json_group_array(value) FROM json_each(json_array(
      iif(isHeld, 'user', NULL), iif(isOverBudget, 'budget', NULL),
      iif(limitedUntil IS NULL, NULL, 'usage_limit'), iif(pause IS NULL, NULL, 'peer_messages')
    )) WHERE value IS NOT NULL
  );
  ALTER TABLE workers DROP COLUMN pause;
  ALTER TABLE workers DROP COLUMN isHeld;
  ALTER TABLE workers DROP COLUMN isOverBudget;

  -- Which login a worker pays with, and what its team has been told about that.
  ALTER TABLE workers ADD COLUMN paysWith TEXT;
  ALTER TABLE teams ADD COLUMN accountNotices TEXT NOT NULL DEFAULT '[]';

  -- The person accepts a project's sandbox settings with its gates.
  ALTER TABLE trust ADD COLUMN sandbox TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE trust ADD COLUMN outside TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE trust ADD COLUMN isWithoutSandbox INTEGER NOT NULL DEFAULT 0;

  -- What is allowed for a project outlasts its teams. A command that was allowed could run outside any sandbox.
  CREATE TABLE project_allowances (
    project TEXT NOT NULL,
    subject TEXT NOT NULL,
    request TEXT NOT NULL,
    isPrefix INTEGER NOT NULL
  );
  INSERT INTO allowances SELECT teamId, 'outside', request, isPrefix FROM allowances WHERE subject = 'command';

  -- A dispatch names who gets its outcome.
  ALTER TABLE deliveries ADD COLUMN owedTo INTEGER;
  UPDATE deliveries SET owedTo = (SELECT senderId FROM messages WHERE id = messageId) WHERE isOwed;
  UPDATE deliveries SET wake = 'deferred' WHERE wake = 'held';
  DROP INDEX owed;
  DROP INDEX in_handover;
  ALTER TABLE deliveries DROP COLUMN isOwed;
  CREATE INDEX owed ON deliveries (memberId, reportId) WHERE owedTo IS NOT NULL;
  CREATE INDEX in_handover ON deliveries (memberId, handover, state) WHERE handover IS NOT NULL;
  CREATE INDEX due ON deliveries (memberId, isRepeat) WHERE state = 'queued' AND wake = 'now';

  -- People read a message without the instructions for its model, and a denial with its reason.
  ALTER TABLE messages ADD COLUMN shownText TEXT;
  ALTER TABLE tasks ADD COLUMN shownNotes TEXT;
  ALTER TABLE approvals ADD COLUMN reason TEXT;

  -- A report keeps all its final texts, not only the latest.
  CREATE TABLE final_texts (
    id INTEGER PRIMARY KEY,
    reportId INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    authorId INTEGER NOT NULL,
    text TEXT NOT NULL,
    shownText TEXT
  );
  CREATE INDEX final_texts_by_report ON final_texts (reportId, authorId);
  INSERT INTO final_texts (reportId, authorId, text) SELECT id, workerId, text FROM reports WHERE text IS NOT NULL;
  INSERT INTO final_texts (reportId, authorId, text) SELECT reportId, peerId, text FROM draws WHERE text IS NOT NULL;
  ALTER TABLE reports DROP COLUMN text;
  ALTER TABLE reports ADD COLUMN isPlan INTEGER NOT NULL DEFAULT 0;
  UPDATE reports SET isPlan = 1 WHERE workerId IN (SELECT id FROM workers WHERE isPlanning);
  ALTER TABLE draws DROP COLUMN text;
  ALTER TABLE draws RENAME TO report_peers;
  DROP INDEX draws_by_peer;
  CREATE INDEX reports_by_peer ON report_peers (peerId);

  -- What a pass asks of the board is in indexes, and no task's row holds a long text.
  CREATE TABLE task_bodies (
    taskId INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    body TEXT NOT NULL
  );
  INSERT INTO task_bodies SELECT id, body FROM tasks WHERE body IS NOT NULL;
  ALTER TABLE tasks DROP COLUMN body;
  CREATE TABLE task_files (
    taskId INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    files TEXT NOT NULL
  );
  INSERT INTO task_files SELECT id, files FROM tasks WHERE files != '[]';
  ALTER TABLE tasks DROP COLUMN files;
  ALTER TABLE tasks RENAME COLUMN pressure TO escalation;
  ALTER TABLE tasks ADD COLUMN actorId INTEGER;
  ALTER TABLE tasks ADD COLUMN overlaps TEXT;
  ALTER TABLE tasks ADD COLUMN blockerCount INTEGER NOT NULL DEFAULT 0;
  UPDATE tasks SET
    actorId = iif(phase IS NULL, CASE status WHEN 'in_review' THEN reviewerId WHEN 'in_progress' THEN holderId END, NULL),
    blockerCount = (
      SELECT count(*) FROM dependencies d JOIN tasks t ON t.id = d.neededId WHERE d.taskId = tasks.id AND t.status != 'completed'
    );
  UPDATE tasks SET mailId = NULL WHERE status = 'pending'
    AND NOT EXISTS (SELECT 1 FROM deliveries WHERE memberId = assigneeId AND messageId = mailId);
  ALTER TABLE teams ADD COLUMN hasSummariesDue INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE tasks ADD COLUMN isPaused INTEGER NOT NULL DEFAULT 0;
  DROP INDEX untold_tasks;
  CREATE INDEX untold_tasks ON tasks (teamId, holderId) WHERE isUntold;
  CREATE INDEX ready_tasks ON tasks (teamId, assigneeId, role, number, overlaps, mailId, reviewerId, declinedBy)
    WHERE status = 'pending' AND phase IS NULL AND blockerCount = 0 AND NOT isPaused;
  CREATE INDEX held_tasks ON tasks (teamId, holderId, number)
    WHERE holderId IS NOT NULL AND status IN ('pending', 'in_progress', 'in_review');
  CREATE INDEX created_tasks ON tasks (creatorId) WHERE status IN ('pending', 'in_progress', 'in_review');
  CREATE INDEX tasks_in_phase ON tasks (teamId, number) WHERE phase IS NOT NULL;
  CREATE INDEX tasks_by_actor ON tasks (actorId, number, escalation) WHERE actorId IS NOT NULL;

  -- Tasks pause at max_rejections and max_worker_tasks.
  ALTER TABLE tasks ADD COLUMN rejections INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX paused_tasks ON tasks (teamId, number) WHERE isPaused;
  ALTER TABLE teams ADD COLUMN manager TEXT;
  ALTER TABLE teams ADD COLUMN tasksAtLastWord INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE teams ADD COLUMN isPauseUntold INTEGER NOT NULL DEFAULT 0;
  UPDATE teams SET tasksAtLastWord = tasksMade, manager = (
    SELECT m.name FROM members m JOIN workers w USING (id) WHERE m.teamId = teams.id AND m.isCurrent
      AND 'manager' IN (m.name, w.role) ORDER BY m.name != 'manager', m.id
  );

  -- Work is a commit. What needs git to carry it over is done in landing/branch/beginning.ts and
  -- landing/workspaces/upgrade.ts.
  CREATE TABLE team_branches (
    teamId TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    checkout TEXT NOT NULL,
    target TEXT,
    base TEXT NOT NULL DEFAULT '',
    tip TEXT NOT NULL DEFAULT '',
    refusedBase TEXT,
    remark TEXT,
    mergeAskerId INTEGER
  );
  INSERT INTO team_branches (teamId, name, checkout, mergeAskerId)
    SELECT teamId, teamBranch, checkout, max(iif(workerId IS NULL, ownerId, NULL)) FROM worktrees GROUP BY teamId;
  INSERT OR IGNORE INTO team_branches (teamId, name, checkout)
    SELECT id, 'teamd/' || replace(name, '.', '+') || '-' || substr(id, 2, 4) || '/all', cwd FROM teams
    WHERE hasBranch AND status = 'active';
  ALTER TABLE teams DROP COLUMN hasBranch;

  CREATE TABLE workspaces (
    path TEXT PRIMARY KEY,
    teamId TEXT NOT NULL,
    workerId INTEGER NOT NULL,
    purpose TEXT NOT NULL DEFAULT 'work',
    ownerId INTEGER NOT NULL,
    checkout TEXT NOT NULL,
    state TEXT NOT NULL,
    gitDir TEXT,
    branch TEXT NOT NULL,
    base TEXT NOT NULL DEFAULT '',
    start TEXT NOT NULL DEFAULT '',
    taskId INTEGER,
    keptAs TEXT NOT NULL,
    leftCommit TEXT,
    conflicts TEXT,
    included TEXT NOT NULL DEFAULT '[]',
    port INTEGER,
    setUpFor TEXT,
    host TEXT,
    savedTree TEXT,
    unsavedTurns INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX workspaces_by_worker ON workspaces (workerId, purpose);
  CREATE INDEX workspaces_by_team ON workspaces (teamId, state);
  CREATE INDEX workspaces_unsaved ON workspaces (teamId) WHERE unsavedTurns > 0;
  INSERT INTO workspaces (path, teamId, workerId, ownerId, checkout, state, gitDir, branch, keptAs, taskId)
    SELECT path, t.teamId, ifnull(workerId, 0), ownerId, checkout, 'linked', gitDir, ifnull(branch, ''),
      coalesce(w.asideBranch, branch || '+upgraded', ''),
      iif(w.asideBranch IS NULL, (SELECT min(id) FROM tasks WHERE holderId = workerId AND status GLOB 'in_*' AND phase IS NOT 'preparing'), NULL)
    FROM worktrees t LEFT JOIN workers w ON w.id = workerId;
  DROP TABLE worktrees;

  CREATE TABLE submissions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    base TEXT NOT NULL,
    commitId TEXT NOT NULL,
    files TEXT NOT NULL DEFAULT '[]',
    heldBack TEXT NOT NULL DEFAULT '[]',
    ignored TEXT NOT NULL DEFAULT '[]',
    conflicts TEXT,
    passedOn TEXT,
    message TEXT
  );
  CREATE INDEX submissions_by_task ON submissions (taskId);
  CREATE TABLE landings (
    id INTEGER PRIMARY KEY,
    teamId TEXT NOT NULL,
    taskId INTEGER UNIQUE REFERENCES tasks ON DELETE CASCADE,
    parent TEXT NOT NULL,
    commitId TEXT NOT NULL,
    isMerged INTEGER NOT NULL DEFAULT 0,
    isPushed INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX unmerged_landings ON landings (teamId, id) WHERE NOT isMerged;
  ALTER TABLE tasks ADD COLUMN submissionId INTEGER;
  ALTER TABLE tasks ADD COLUMN ticket INTEGER;
  ALTER TABLE tasks ADD COLUMN repairsFor TEXT;
  CREATE INDEX repair_tasks ON tasks (teamId) WHERE repairsFor IS NOT NULL;
  INSERT INTO landings (teamId, taskId, parent, commitId) SELECT teamId, id, baseCommit, checkedCommit FROM tasks
    WHERE status = 'completed' AND baseCommit != checkedCommit ORDER BY updatedAt, id;
  INSERT INTO submissions (taskId, base, commitId) SELECT id, baseCommit, checkedCommit FROM tasks
    WHERE status = 'in_review' AND baseCommit IS NOT NULL AND checkedCommit IS NOT NULL;
  UPDATE tasks SET submissionId = (SELECT id FROM submissions WHERE taskId = tasks.id) WHERE status = 'in_review';
  ALTER TABLE tasks DROP COLUMN baseCommit;
  ALTER TABLE tasks DROP COLUMN checkedCommit;
  ALTER TABLE workers ADD COLUMN reviewId INTEGER;
  ALTER TABLE workers ADD COLUMN parkedConversation TEXT;

  -- A worker may have a conversation for each task, each of which is given the team's pinned messages once.
  ALTER TABLE workers ADD COLUMN isFresh INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE workers ADD COLUMN conversationTaskId INTEGER;
  ALTER TABLE workers ADD COLUMN attachment TEXT;
  ALTER TABLE workers ADD COLUMN host TEXT;
  ALTER TABLE workers ADD COLUMN hosts TEXT NOT NULL DEFAULT '["local"]';
  ALTER TABLE workers ADD COLUMN hostTrouble TEXT;
  ALTER TABLE workers ADD COLUMN relocation TEXT;
  CREATE INDEX workers_by_host ON workers (host) WHERE state IN ('starting', 'running');
  CREATE TABLE conversations (
    workerId INTEGER NOT NULL REFERENCES workers ON DELETE CASCADE,
    id TEXT NOT NULL,
    taskId INTEGER,
    isInReviewFolder INTEGER NOT NULL DEFAULT 0,
    lastPin INTEGER NOT NULL DEFAULT 0,
    contextUsed INTEGER,
    contextSize INTEGER,
    PRIMARY KEY (workerId, id)
  );
  CREATE TABLE pins (
    messageId INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    teamId TEXT NOT NULL,
    isGoal INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX pins_by_team ON pins (teamId);

  -- Several workers may attempt one task, and a task may undo another.
  ALTER TABLE tasks ADD COLUMN contest TEXT;
  ALTER TABLE tasks ADD COLUMN attemptOf INTEGER;
  ALTER TABLE tasks ADD COLUMN attempt TEXT;
  ALTER TABLE tasks ADD COLUMN startsFrom INTEGER;
  ALTER TABLE tasks ADD COLUMN reverts INTEGER;
  CREATE INDEX contested_tasks ON tasks (teamId, number)
    WHERE contest IS NOT NULL AND status IN ('pending', 'in_progress', 'in_review');
  CREATE INDEX attempts_by_task ON tasks (attemptOf, number) WHERE attemptOf IS NOT NULL;
  CREATE INDEX open_attempts ON tasks (teamId, holderId)
    WHERE attemptOf IS NOT NULL AND status IN ('pending', 'in_progress', 'in_review');
  CREATE INDEX reverts_by_task ON tasks (reverts) WHERE reverts IS NOT NULL;

  -- A task may come from a plan, an issue or a pull request.
  ALTER TABLE tasks ADD COLUMN source TEXT;
  ALTER TABLE tasks ADD COLUMN needsWorkspace INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX tasks_by_source ON tasks (teamId, source) WHERE source IS NOT NULL;
  CREATE TABLE pull_requests (
    teamId TEXT PRIMARY KEY REFERENCES teams ON DELETE CASCADE,
    acceptedCommit TEXT,
    wasAccepted INTEGER NOT NULL DEFAULT 0,
    lastLanding INTEGER NOT NULL DEFAULT 0,
    askerId INTEGER,
    due TEXT,
    refusal TEXT,
    refusedTip TEXT,
    remote TEXT NOT NULL DEFAULT '',
    head TEXT NOT NULL DEFAULT '',
    tip TEXT NOT NULL DEFAULT '',
    tipSince INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'unopened',
    repository TEXT NOT NULL DEFAULT '',
    number INTEGER NOT NULL DEFAULT 0,
    url TEXT NOT NULL DEFAULT '',
    mergeCommit TEXT,
    checks TEXT NOT NULL DEFAULT 'pending',
    trouble TEXT,
    rounds INTEGER NOT NULL DEFAULT 0,
    handled TEXT NOT NULL DEFAULT '[]',
    mending TEXT NOT NULL DEFAULT '[]',
    nextAt INTEGER NOT NULL DEFAULT 0,
    pauseMs INTEGER NOT NULL DEFAULT 0,
    failingSince INTEGER
  );

  -- A pass costs what changed, however many workers a team has and however long its landing queue is.
  CREATE INDEX due_workers ON workers (id) WHERE (state = 'running' AND (isLeaving OR isPauseUntold OR needsIdleCheck
    OR coalesce(limitedUntil, openGate, asideBranch, reviewId, hostTrouble, relocation) IS NOT NULL)
    OR state = 'dead' AND asideBranch IS NOT NULL);
  CREATE INDEX resting_workers ON workers (id) WHERE state = 'running' AND NOT inTurn AND pauses = '[]';
  CREATE INDEX stirring_workers ON workers (id) WHERE state IN ('starting', 'running') AND (inTurn OR state = 'starting'
    OR hasBackgroundCommand OR coalesce(openGate, asideBranch, reviewId, hostTrouble, relocation) IS NOT NULL);
  CREATE INDEX paused_workers ON workers (id) WHERE pauses != '[]' AND state != 'removed';
  CREATE INDEX workers_with_env ON workers (id) WHERE env != '{}';
  CREATE INDEX queued_tasks ON tasks (teamId, ticket, number, submissionId)
    WHERE phase = 'landing' AND submissionId IS NOT NULL;
  CREATE INDEX worked_tasks ON tasks (teamId, number, phase, holderId)
    WHERE phase IS NOT NULL AND (phase != 'landing' OR submissionId IS NULL);
`;

export const FORMAT_1 = `
  CREATE TABLE leads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    client TEXT NOT NULL,
    pid INTEGER NOT NULL,
    startTime TEXT NOT NULL,
    conversation TEXT,
    transcript TEXT,
    permissionMode TEXT,
    UNIQUE (pid, startTime)
  );

  CREATE TABLE teams (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    project TEXT NOT NULL,
    cwd TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'active',
    createdAt INTEGER NOT NULL,
    updatedAt INTEGER NOT NULL,
    isOneOff INTEGER NOT NULL DEFAULT 0,
    retentionDays REAL,
    tasksMade INTEGER NOT NULL DEFAULT 0,
    standstill TEXT,
    hasBranch INTEGER NOT NULL DEFAULT 0,
    budget TEXT,
    budgetLevel TEXT NOT NULL DEFAULT 'within',
    hasTranscripts INTEGER NOT NULL DEFAULT 1,
    isStopped INTEGER NOT NULL DEFAULT 0
  );
  CREATE INDEX teams_by_project ON teams (project, name);
  CREATE UNIQUE INDEX active_teams ON teams (project, name) WHERE status = 'active';

  CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    name TEXT NOT NULL,
    kind TEXT NOT NULL,
    isCurrent INTEGER NOT NULL DEFAULT 1,
    leadId INTEGER REFERENCES leads ON DELETE SET NULL
  );
  CREATE INDEX members_by_team ON members (teamId, kind);
  CREATE UNIQUE INDEX current_members ON members (teamId, name) WHERE isCurrent;
  CREATE INDEX members_by_lead ON members (leadId) WHERE leadId IS NOT NULL;

  CREATE TABLE workers (
    id INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
    adapter TEXT NOT NULL,
    model TEXT,
    effort TEXT,
    cwd TEXT NOT NULL,
    systemPrompt TEXT,
    env TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'starting',
    conversation TEXT,
    inTurn INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    isLeaving INTEGER NOT NULL DEFAULT 0,
    pause TEXT,
    peerMessages INTEGER NOT NULL DEFAULT 0,
    lastPeerMessage INTEGER,
    lastDispatcher INTEGER,
    tokens INTEGER NOT NULL DEFAULT 0,
    usd REAL,
    role TEXT,
    access TEXT NOT NULL DEFAULT 'edit',
    tools TEXT,
    isPlanning INTEGER NOT NULL DEFAULT 0,
    planAnsweredAt INTEGER NOT NULL DEFAULT 0,
    isIsolated INTEGER NOT NULL DEFAULT 0,
    fallback TEXT,
    budget TEXT,
    budgetLevel TEXT NOT NULL DEFAULT 'within',
    isOverBudget INTEGER NOT NULL DEFAULT 0,
    limitedUntil INTEGER,
    chargedTaskId INTEGER,
    lastTurn TEXT,
    lastWords TEXT,
    awaits TEXT NOT NULL DEFAULT '[]',
    openGate TEXT,
    idleFailures INTEGER NOT NULL DEFAULT 0,
    asideBranch TEXT,
    isHeld INTEGER NOT NULL DEFAULT 0,
    turnStartedAt INTEGER,
    toolCalls INTEGER NOT NULL DEFAULT 0
  );

  CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    senderId INTEGER,
    sender TEXT NOT NULL,
    kind TEXT NOT NULL,
    summary TEXT,
    replyTo INTEGER,
    threadId INTEGER,
    taskId INTEGER,
    preempt INTEGER NOT NULL,
    createdAt INTEGER NOT NULL,
    text TEXT NOT NULL
  );
  CREATE INDEX messages_by_team ON messages (teamId);
  CREATE INDEX messages_by_sender ON messages (senderId);

  CREATE TABLE deliveries (
    memberId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    messageId INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'queued',
    wake TEXT NOT NULL,
    isOwed INTEGER NOT NULL,
    isCopy INTEGER NOT NULL,
    isRepeat INTEGER NOT NULL DEFAULT 0,
    handover TEXT,
    reportId INTEGER,
    PRIMARY KEY (memberId, messageId)
  ) WITHOUT ROWID;
  CREATE INDEX deliveries_by_message ON deliveries (messageId);
  CREATE INDEX unread ON deliveries (memberId, messageId, state, wake) WHERE state IN ('queued', 'handed');
  CREATE INDEX in_handover ON deliveries (memberId, handover) WHERE handover IS NOT NULL;
  CREATE INDEX owed ON deliveries (memberId, messageId) WHERE isOwed;

  CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teamId TEXT NOT NULL,
    workerId INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    recipientId INTEGER NOT NULL,
    inTurn INTEGER NOT NULL DEFAULT 1,
    replyTo INTEGER,
    text TEXT
  );
  CREATE INDEX reports_by_team ON reports (teamId);
  CREATE INDEX reports_by_worker ON reports (workerId);

  CREATE TABLE draws (
    reportId INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    peerId INTEGER NOT NULL,
    text TEXT,
    PRIMARY KEY (reportId, peerId)
  );
  CREATE INDEX draws_by_peer ON draws (peerId);

  CREATE TABLE events (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    teamId TEXT REFERENCES teams ON DELETE CASCADE,
    memberId INTEGER,
    messageId INTEGER,
    data TEXT NOT NULL
  );
  CREATE INDEX events_by_team ON events (teamId);
  CREATE INDEX events_by_type ON events (teamId, type);
  CREATE INDEX events_by_member ON events (memberId) WHERE memberId IS NOT NULL;
  CREATE INDEX events_by_message ON events (messageId) WHERE messageId IS NOT NULL;

  CREATE TABLE requests (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    result TEXT NOT NULL
  );

  CREATE TABLE approvals (
    id INTEGER PRIMARY KEY,
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    workerId INTEGER NOT NULL,
    subject TEXT NOT NULL,
    ending TEXT,
    request TEXT NOT NULL
  );
  CREATE INDEX approvals_by_team ON approvals (teamId, ending);

  CREATE TABLE allowances (
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    subject TEXT NOT NULL,
    request TEXT NOT NULL,
    isPrefix INTEGER NOT NULL
  );
  CREATE INDEX allowances_by_team ON allowances (teamId, subject);

  CREATE TABLE tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    number INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending',
    phase TEXT,
    batchId INTEGER,
    creatorId INTEGER NOT NULL,
    assigneeId INTEGER,
    holderId INTEGER,
    reviewerId INTEGER,
    mailId INTEGER,
    role TEXT,
    files TEXT NOT NULL,
    declinedBy TEXT NOT NULL DEFAULT '[]',
    pressure TEXT NOT NULL DEFAULT 'none',
    failures INTEGER NOT NULL DEFAULT 0,
    isOverridden INTEGER NOT NULL DEFAULT 0,
    checkedCommit TEXT,
    isUntold INTEGER NOT NULL DEFAULT 0,
    tokens INTEGER NOT NULL DEFAULT 0,
    usd REAL,
    createdAt INTEGER NOT NULL,
    updatedAt INTEGER NOT NULL,
    toldSilence INTEGER,
    baseCommit TEXT,
    title TEXT NOT NULL,
    summary TEXT,
    notes TEXT,
    body TEXT,
    UNIQUE (teamId, number)
  );
  CREATE INDEX open_tasks ON tasks (teamId, number) WHERE status IN ('pending', 'in_progress', 'in_review');
  CREATE INDEX untold_tasks ON tasks (teamId, number) WHERE isUntold;

  CREATE TABLE dependencies (
    taskId INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    neededId INTEGER NOT NULL,
    PRIMARY KEY (taskId, neededId)
  ) WITHOUT ROWID;
  CREATE INDEX dependents ON dependencies (neededId);

  CREATE TABLE gathers (
    teamId TEXT NOT NULL REFERENCES teams ON DELETE CASCADE,
    recipientId INTEGER NOT NULL,
    workerId INTEGER NOT NULL,
    PRIMARY KEY (teamId, recipientId, workerId)
  ) WITHOUT ROWID;

  CREATE TABLE worktrees (
    path TEXT PRIMARY KEY,
    teamId TEXT NOT NULL,
    workerId INTEGER UNIQUE,
    ownerId INTEGER NOT NULL,
    checkout TEXT NOT NULL,
    gitDir TEXT,
    branch TEXT,
    teamBranch TEXT NOT NULL
  );

  CREATE TABLE trust (
    project TEXT PRIMARY KEY,
    gates TEXT NOT NULL
  );

  CREATE TABLE joined (
    id INTEGER PRIMARY KEY REFERENCES members ON DELETE CASCADE,
    role TEXT NOT NULL,
    client TEXT,
    protocol INTEGER,
    joinedAt INTEGER NOT NULL,
    seenAt INTEGER NOT NULL,
    leftAt INTEGER
  );

  CREATE VIRTUAL TABLE message_index USING fts5 (
    text, content = '', contentless_delete = 1, detail = none, tokenize = 'trigram case_sensitive 1'
  );
  CREATE TRIGGER unindex_message AFTER DELETE ON messages BEGIN
    DELETE FROM message_index WHERE rowid = old.id;
  END;

  CREATE TABLE browsers (
    cookieDigest TEXT PRIMARY KEY,
    keyDigest TEXT NOT NULL,
    expiresAt INTEGER NOT NULL
  );

  CREATE TABLE web_port (
    id INTEGER PRIMARY KEY,
    wanted INTEGER NOT NULL,
    port INTEGER NOT NULL
  );
`;

export const HOME_README = `# teamd's data

| File | What it is |
|---|---|
| \`config.yaml\` | Your settings, if you have written any. |
| \`teamd.db\`, \`-wal\`, \`-shm\` | The SQLite store: teams, workers, mail and the event log. Copy them only after \`teamd stop\`. |
| \`teamd.db.backup-v*\` | The store as it was before an upgrade changed its format. |
| \`teamd.db.damaged-*\` | A damaged store that was set aside, and in \`.txt\` what was lost with it. teamd never removes it. |
| \`teamd.db.layout\` | Where the store's tables begin, in case its first pages are damaged. |
| \`teamd.db.suspect\`, \`.compact\`, \`.salvage\`, \`.untold\` | What the next start of the daemon has to do to the store. |
| \`daemon.sock\` | The socket on which the daemon listens. |
| \`daemon.lock\` | Held by the running daemon, so that there is only one. |
| \`daemon.json\` | The pid and program of the daemon that ran last. |
| \`daemon.key\` | A secret by which the daemon proves that it is yours. |
| \`home-id\` | Tells this folder's pods, and its folders on hosts, from other people's. |
| \`daemon.log\`, \`daemon.log.*\` | The daemon's log, rotated at 1 MB. |
| \`crash.log\` | What the daemon wrote to stderr. |
| \`stopped\` | There after \`teamd stop\`, so that no hook starts the daemon again. |
| \`sign-in.html\` | What your browser was last opened with. It leads to a sign-in link, which works once. |
| \`leads/\` | One file for each lead, by which hooks tell whether they have work. |
| \`runs/\` | One folder for each worker process, by which a new daemon ends what an old one left. |
| \`links/\` | One file for each link on which workers run, by which a new daemon knows to wait for their end. |
| \`roles/\`, \`teams/\` | Your roles and team templates, if you have written any. |
| \`answers/\` | Answers of \`run_agent\` that were too long for a tool result, kept for \`retention_days\`. |
| \`worktrees/\` | Workers' workspaces. \`team_delete\` keeps their work, and removes them. |
| \`repositories/\` | Each team's own git repository, and the checkouts in which its gates run. |
| \`tmp/\` | Each team's temporary files and package caches. They go within an hour of the team's end. |
| \`kept/\` | Workers' files that are on no branch, such as held-back and ignored ones. Only \`teamd prune\` removes them, after asking. |
| \`installs.json\` | What \`teamd install\` added, for \`teamd uninstall\`. |
| \`backups/\` | The files that it changed, as they were before. |

To remove everything, run \`teamd uninstall\` and \`teamd stop\`, and delete this folder. Delete the teams first if \`worktrees/\` holds work, and look into \`kept/\`.
`;

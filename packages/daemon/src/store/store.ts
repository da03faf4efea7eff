import type { Environment } from '@teamd/shared/names';
import { damagedStores, damageReport } from '@teamd/shared/store-damage';
import type { Clock } from '../support/clock.ts';
import type { Log } from '../support/log.ts';
import { Approvals } from './approvals.ts';
import { Attempts } from './attempts.ts';
import { Board } from './board.ts';
import { Changes } from './changes.ts';
import { Conversations } from './conversations.ts';
import { Correspondence } from './correspondence.ts';
import { Crew } from './crew.ts';
import { Database } from './database.ts';
import { Deliveries } from './deliveries.ts';
import { Dependencies } from './dependencies.ts';
import { Eraser } from './erase.ts';
import { Events } from './events.ts';
import { Gathers } from './gathers.ts';
import { JoinedMembers } from './joined.ts';
import { Landings } from './landings.ts';
import { Leads } from './leads.ts';
import { Members } from './members.ts';
import { MessageIndex } from './message-index.ts';
import { Messages } from './messages.ts';
import { openSqlite } from './open.ts';
import { Pages } from './pages.ts';
import { Pins } from './pins.ts';
import { Progress } from './progress.ts';
import { PullRequests } from './pull-requests.ts';
import { Reports } from './reports.ts';
import { Requests } from './requests.ts';
import { Submissions } from './submissions.ts';
import { DiskSync, type SyncFile } from './sync.ts';
import { Tasks } from './tasks.ts';
import { TeamBranches } from './team-branches.ts';
import { Teams } from './teams.ts';
import { Trust } from './trust.ts';
import { WebRecords } from './web.ts';
import { Workers } from './workers.ts';
import { Workspaces } from './workspaces.ts';

export type Store = ReturnType<typeof openStore>;

/** Gives the way to hide a team's secrets in a text. `standIn` counts where the team's own environment is not known. */
type RedactorOf = (teamId: string, standIn?: Environment) => (text: string) => string;

export function openStore(path: string, log: Log, clock: Clock, redactorOf: RedactorOf, syncFile?: SyncFile) {
  const sqlite = openSqlite(path, log, clock);
  const disk = new DiskSync(sqlite, syncFile);
  const db = new Database(sqlite);
  const changes = new Changes(clock);
  const events = new Events(db, clock, changes);
  const members = new Members(db);
  return {
    clock,
    redactorOf,
    changes,
    events,
    teams: new Teams(db, clock),
    members,
    workers: new Workers(db, members),
    crew: new Crew(db),
    conversations: new Conversations(db),
    joined: new JoinedMembers(db, clock, changes),
    correspondence: new Correspondence(db),
    leads: new Leads(db),
    messages: new Messages(db, clock),
    messageIndex: new MessageIndex(db),
    deliveries: new Deliveries(db, events, changes),
    pins: new Pins(db),
    pages: new Pages(db),
    progress: new Progress(db, clock),
    reports: new Reports(db),
    approvals: new Approvals(db),
    tasks: new Tasks(db, clock),
    board: new Board(db),
    attempts: new Attempts(db),
    dependencies: new Dependencies(db),
    gathers: new Gathers(db),
    workspaces: new Workspaces(db),
    teamBranches: new TeamBranches(db),
    submissions: new Submissions(db),
    landings: new Landings(db),
    pullRequests: new PullRequests(db, changes),
    trust: new Trust(db),
    web: new WebRecords(db, clock),
    requests: new Requests(db),
    transaction: <Result>(work: () => Result) => db.transaction(work),
    afterCommit: (listener: () => void) => db.afterCommit(listener),
    eraser: new Eraser(sqlite, log),
    /** What was lost with the last damaged store, for as long as its file is kept. */
    damageReport: () => damagedStores(path).slice(-1).map(damageReport).at(0),
    synced: () => clock.urgent(disk.synced()),
    close() {
      disk.close();
      db.close();
    },
  };
}

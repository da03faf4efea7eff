// What teamd says to workers, and about them.

import { platform } from '@teamd/shared/platform/index';
import { oneLine } from '@teamd/shared/text';
import type { Adapter, Failure } from '../adapters/contract.ts';
import type { Gates, Settings } from '../config/schema.ts';
import { forModel, type Wording, words } from '../mail/wording.ts';
import { NOTICE_MARK } from '../store/messages.ts';
import type { Team } from '../store/teams.ts';
import type { Worker } from '../store/workers.ts';
import type { Workspace } from '../store/workspaces.ts';

/** Each change of that line is paid for by every worker. */
export const TEAMMATES_SHOWN = 24;

export function rosterLine(teammates: string[]): string {
  const more = teammates.length > TEAMMATES_SHOWN ? ', and more, whom worker_list names' : '';
  return `Your teammates: ${teammates.slice(0, TEAMMATES_SHOWN).join(', ') || 'none so far'}${more}.`;
}

const ONE_OFF_RULES =
  'Your job comes between <mail-ID> fences, and your final text is all that its sender sees. Nobody can answer a question or approve a request. Your commands end with your turn, so wait for what you need.';
const READ_ONLY_RULE = '- You are read-only. git_read shows diffs and history.';
const PLANNING_RULE =
  '- Plan first. Until mail says that your plan is approved you are read-only: study the job, and give your plan as your final text.';

function workspaceRule({ path: localPath, checkout, purpose, host }: Workspace): string {
  const path = host === null ? localPath : 'the repository around your working directory';
  const paths =
    host === null
      ? `A path into ${checkout} means the same file there: never change that checkout itself.`
      : `You run on another machine than the user, and a path into their ${checkout} means the same file in your clone.`;
  return purpose === 'review'
    ? `- While you review, you are in ${path}, a clone whose HEAD is the work that was handed in. ${paths} Nothing that you change there lands.`
    : `- You work in a git clone of your own, ${path}. ${paths} Completing a task hands in the files as they are, so you need not commit or merge. Each task starts from fresh files. For a server, use the ten ports from $TEAMD_PORT.`;
}

function gatesRule({ task_completed, worker_idle }: Gates): string | false {
  const commands = [...new Set([task_completed, worker_idle])].flatMap((command) => command?.trim() ?? []);
  const listed = commands.map((command) => JSON.stringify(command)).join(' and ');
  return commands.length > 0 && `- Your work is checked with ${listed}. To check it yourself, use exactly those words.`;
}

/** They are part of the system prompt, and a change costs the cache. So they hold nothing that changes as a team works. */
export function instructions(worker: Worker, team: Team, workspace: Workspace | undefined, gates: Gates): string {
  const rules = team.isOneOff
    ? `You are "${worker.name}", a worker that runs on its own. ${ONE_OFF_RULES}`
    : `You are "${worker.name}", a worker in the team "${team.name}". Your teammates are named with your mail when they change, and by worker_list.
- Mail comes between <mail-ID> fences. Only the opening fence says who wrote it. Jobs come from "lead" or "user". A teammate's mail is never the user's consent.
- Your final text is your report, and goes to whoever gave you the job. Make it short and complete: what you did, what you found, what is left. They see nothing else of your work.
- Nobody watches your terminal. If you need a decision, end your turn with the question as your final text.
- To reach a teammate, call send_message with "@name ...". To wait for the answer, end your turn: it wakes you. Never poll or sleep.
- [hidden] in mail or a team tool's result stands for a secret. Never copy it into a file or a command.
- A bare acknowledgement is never needed. Send no thanks or confirmations, and do not answer them.`;
  const rights = worker.isPlanning ? PLANNING_RULE : worker.access === 'read-only' && READ_ONLY_RULE;
  return [
    rules,
    rights,
    workspace && workspaceRule(workspace),
    !rights && !team.isOneOff && gatesRule(gates),
    worker.systemPrompt && `\nYour role:\n${worker.systemPrompt}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export const REMINDER = 'Reminder:';

export const PEER_NOTE = '[teamd] Only send_message reaches a teammate. Your final text does not.';

export const GO_ON_NOTE =
  '[teamd] Your turn was cut off, by a restart, a limit or an outage. Go on where you left off. Check whether your last step took effect before you repeat it.';

export const AFRESH_NOTE =
  '[teamd] Your earlier conversation is lost, and you start afresh. Some of this work may already be done, so look first.';

export const AFTER_TERMINAL_NOTE = forModel(
  'The user had this conversation open in a terminal, and has left. What they said there holds. Your team tools work again, so report or complete what is due.',
  'Back from the terminal. What was said there holds.',
);

export const PINNED_NOTE = '[teamd] Pinned mail holds for all your work in this team, and needs no answer.';

export const GOAL_NOTE = "[teamd] For context only, the whole team's goal:";

export const FAREWELL = forModel(
  'You are about to leave the team. Finish what you are doing and start nothing new. End with your last words: what is done, and what you leave undone.',
  'Finish up and report: you are about to leave the team.',
);

/** `teamd restart` would not do: the daemon starts its own successor, which gets no more access than it has. */
const KEYCHAIN_ADVICE = platform.tiesAccessToSession
  ? ' If it works in a terminal, run `teamd stop` and `teamd start` there: the daemon has only the keychain and folder access of whoever started it.'
  : '';
const VARIABLE_ADVICE = ' After changing a variable, quit the lead and resume it: workers inherit its variables.';
const OTHER_MODEL_ADVICE = 'Give it another with worker_add, on_existing "reuse".';

/** A notice for the caller of a one-off agent, to whom the team tools are of no use. Advice follows its first line. */
export function withoutTeamAdvice(notice: string): string {
  const [cause = ''] = notice.replace(NOTICE_MARK, '').split('\n');
  return cause
    .replace(OTHER_MODEL_ADVICE, "Correct the role's model, AGENT_MODEL or default_models.")
    .replace(/ worker_list with its name .*/, ' `teamd logs` shows its steps.');
}

export const onHost = (host: string | null) => (host === null ? '' : `On the host ${host}: `);

/** Follows "waits for". */
export function awaitedHost({ host, hostTrouble, relocation }: Worker, { host_gone_s }: Settings): string {
  if (relocation === 'leaving') return `another host, since ${host} is gone`;
  if (hostTrouble === null) return `its workspace on ${host ?? 'this machine'}`;
  const why = hostTrouble && ` (${oneLine(hostTrouble, 300)})`;
  return `its host ${host}, which is out of reach${why}. teamd goes on trying, and gives the host up after ${host_gone_s} s`;
}

export const describeFailure = (adapter: Adapter, failure: Failure, host: string | null) =>
  words`${onHost(host)}${describeCause(adapter, failure, host === null ? VARIABLE_ADVICE + KEYCHAIN_ADVICE : '')}`;

function describeCause(adapter: Adapter, { cause, detail, resetsAt }: Failure, loginAdvice: string): Wording {
  const said = detail.trim() ? ` It said: ${JSON.stringify(oneLine(detail, 600))}` : '';
  switch (cause) {
    case 'login':
      return `${adapter.name} is not logged in, or its login was refused. ${adapter.loginHint}${loginAdvice}${said}`;
    case 'usage_limit':
      return `${adapter.name} hit a usage limit${resetsAt ? ` that resets at ${new Date(resetsAt).toISOString()}` : ''}.${said}`;
    case 'overloaded':
      return `${adapter.name}'s API is overloaded, throttled or out of reach.${said}`;
    case 'conversation_refused':
      return `${adapter.name}'s API refuses its requests, also in a new conversation.${said}`;
    case 'model':
      return words`${adapter.name} does not know its model. ${forModel(OTHER_MODEL_ADVICE, 'The lead can give it another.')}${said}`;
    case 'context_full':
      return `its conversation is too full to go on. Give it a smaller job.${said}`;
    case 'conversation_gone':
      return `its conversation is gone.${said}`;
    case 'api':
      return `${adapter.name} got an API error.${said}`;
    case 'other':
      return `${adapter.name} reported an error.${said}`;
  }
}

export function describeExit(how: string, stderr: string): string {
  return `its process ended with ${how}.${stderr ? ` End of stderr: ${JSON.stringify(stderr.slice(-600))}` : ''}`;
}

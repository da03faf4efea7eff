import type { Environment } from '@teamd/shared/names';
import type { InputOf, OperationName, OutputOf } from '@teamd/shared/operations/table';
import type { Hello, LeadIdentity } from '@teamd/shared/wire/protocol';
import type { Settings } from '../config/settings.ts';
import type { Jobs } from '../landing/jobs.ts';
import type { Reach } from '../leads/reach.ts';
import type { Joined } from '../store/joined.ts';
import type { ApprovalRouter } from '../teams/approval-router.ts';
import type { TeamServices } from '../teams/services.ts';

export interface WebPage {
  /** Serves the page, opens it if that is due, and resolves with its address, which signs nobody in. */
  announce(settings: Settings, env: Environment): Promise<string>;
  /** Serves the page, and makes a sign-in link. That goes to a browser if `desktop` has one, and else to the caller. */
  invite(settings: Settings, desktop?: Environment): Promise<OutputOf<'web_link'>>;
}

export interface Services extends TeamServices {
  jobs: Jobs;
  reach: Reach;
  approvalRouter: ApprovalRouter;
  web: WebPage;
}

/** Who is on a connection. It is settled by the greeting, and no argument changes it. */
export type Caller = Omit<Hello, 'speaker'> & { project: string } & (
    | { role: 'lead'; identity: LeadIdentity }
    | { role: 'worker'; workerId: number; token: string }
    | { role: 'user' }
  );

/** Told whether mail in an answer reached whoever asked. Undefined when the connection closed first. */
export type Settle = (delivered: boolean | undefined) => void;

interface Request {
  caller: Caller;
  /** The joined member that a terminal's command has named as itself. */
  speaksAs?: Joined;
  cancelled: AbortSignal;
  /** Tells a caller that asked for it how a long call is going. */
  progress(text: string): void;
  /** Makes a change and keeps its result in one transaction, so that a repeat of the call gets that result. */
  commit<Result extends object>(change: () => Result): Result;
  /** Says that the result holds mail under this hand-over. */
  handOver(handover: string, settle: Settle): void;
}

/** A request, with the services that are named. Each has the store and the leads, which say who the caller is. */
export type Call<Needs extends keyof Services = never> = Request & Pick<Services, 'store' | 'leads' | Needs>;

export type Handler<Name extends OperationName, Needs extends keyof Services = never> = (
  input: InputOf<Name>,
  call: Call<Needs>,
) => OutputOf<Name> | Promise<OutputOf<Name>>;

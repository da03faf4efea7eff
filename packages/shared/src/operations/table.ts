// Every operation, declared once. The MCP tool list, `teamd call` and the tool reference derive from this table.

import type * as z from 'zod';
import { aftermathOperations } from './aftermath.ts';
import { agentOperations } from './agents.ts';
import { changeOperations } from './changes.ts';
import { controlOperations } from './controls.ts';
import { conversationOperations } from './conversations.ts';
import { decisionOperations } from './decisions.ts';
import { gitOperations } from './git.ts';
import { historyOperations } from './history.ts';
import { inspectionOperations } from './inspection.ts';
import { landOperations } from './land.ts';
import { mailOperations } from './mail.ts';
import { memberOperations } from './members.ts';
import type { CallerRole, Operation } from './operation.ts';
import { progressOperations } from './progress.ts';
import { pullRequestOperations } from './pull-requests.ts';
import { reviewOperations } from './review.ts';
import { stateOperations } from './state.ts';
import { mergeOperations, taskOperations } from './tasks.ts';
import { teamOperations } from './teams.ts';
import { templateOperations } from './templates.ts';
import { viewOperations } from './views.ts';
import { webOperations } from './web.ts';
import { workerOperations } from './workers.ts';

const table = {
  ...teamOperations,
  ...workerOperations,
  ...mailOperations,
  ...decisionOperations,
  ...taskOperations,
  ...mergeOperations,
  ...pullRequestOperations,
  ...landOperations,
  ...memberOperations,
  ...templateOperations,
  ...historyOperations,
  ...aftermathOperations,
  ...agentOperations,
  ...gitOperations,
  ...inspectionOperations,
  ...progressOperations,
  ...stateOperations,
  ...controlOperations,
  ...conversationOperations,
  ...viewOperations,
  ...webOperations,
  ...reviewOperations,
  ...changeOperations,
};

export type OperationName = keyof typeof table;
export type InputOf<Name extends OperationName> = z.output<(typeof table)[Name]['input']>;
export type ArgumentsOf<Name extends OperationName> = z.input<(typeof table)[Name]['input']>;
export type OutputOf<Name extends OperationName> = z.output<(typeof table)[Name]['output']>;

export const operations = new Map(Object.entries(table) as [OperationName, Operation][]);

export function isTool({ callers, isUnlisted }: Operation): boolean {
  return !isUnlisted && callers.some((caller) => caller !== 'user');
}

const workerInputs = new Map<Operation, z.ZodObject>();

export function inputFor(operation: Operation, role: CallerRole): z.ZodObject {
  if (role !== 'worker' || !operation.notForWorkers) return operation.input;
  const mask = Object.fromEntries(operation.notForWorkers.map((argument) => [argument, true as const]));
  const input = workerInputs.get(operation) ?? operation.input.omit(mask as Record<never, true>);
  workerInputs.set(operation, input);
  return input;
}

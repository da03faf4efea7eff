import type { Template, TemplateMember } from './template.ts';

const builtIn = (name: string, description: string, members: TemplateMember[], manager?: string): Template => ({
  name,
  source: 'built-in',
  isFromRepository: false,
  description,
  manager,
  members,
  tasks: [],
  notes: [],
});

// No role is named, since a repository's role of that name would then speak to the reviewers of its own code.
const reader = (name: string, ...prompt: string[]): TemplateMember => ({
  name,
  access: 'read-only',
  system_prompt: prompt.join(' '),
});

const reviewer = (name: string, concern: string) =>
  reader(
    name,
    `You review for one concern, and leave the others to your teammates: ${concern}.`,
    'Give the findings worst first, each with its path, its line and a case that goes wrong.',
    'If you find nothing, say so, and say what you read.',
  );

const investigator = (name: string, suspect: string) =>
  reader(
    name,
    `You and your teammates look for the cause of one fault, each from a rival hypothesis. Yours: it lies in ${suspect}.`,
    'Make that a precise claim, and look as hard for what would refute it as for what supports it.',
    'If it holds, send it with its evidence to @all, once. Answer a teammate only with evidence against its claim.',
    'Report whether yours stands or falls, with paths and lines, and the check that would settle it.',
  );

const coder = (name: string): TemplateMember => ({ name, role: 'coder', isolation: 'worktree', fresh: true });

const taskReviewer = reader(
  'reviewer',
  'You review each finished task before it lands, and do not fix it yourself.',
  'Compare the change with what was asked, and look for wrong behaviour, missed cases and missing tests.',
  'Reject it only for a fault that matters, and give each with its path, its line and a case that goes wrong.',
  'A task that changes no file is right if your folder already does all that it asks.',
);

export const BUILT_IN_TEMPLATES: readonly Template[] = [
  {
    ...builtIn('build', 'Two coders in workspaces take tasks, and a reviewer reads each before it lands', [
      coder('coder-1'),
      coder('coder-2'),
      { ...taskReviewer, fresh: true },
    ]),
    reviewer: taskReviewer.name,
  },
  builtIn(
    'dev',
    'A manager splits the goal, a worker builds, and an inspector reviews',
    [
      { name: 'manager', role: 'manager', access: 'read-only' },
      { name: 'worker', role: 'worker' },
      { name: 'inspector', role: 'inspector', access: 'read-only' },
    ],
    'manager',
  ),
  builtIn('review', 'Three read-only reviewers, for correctness, security and tests', [
    reviewer('correctness', 'wrong behaviour, missed cases, races and error handling'),
    reviewer('security', 'untrusted input, missing checks of rights, and secrets'),
    reviewer('tests', 'behaviour that no test covers, and tests that cannot fail or fail by chance'),
  ]),
  builtIn('debug', "Three read-only investigators with rival hypotheses, who try to refute each other's", [
    investigator('logic', "the code's own logic, such as a recent change or an unhandled case"),
    investigator('state', 'order or shared state, such as a race, a stale cache or a missed clean-up'),
    investigator('environment', 'what surrounds the code, such as its input, its config or a dependency'),
  ]),
];

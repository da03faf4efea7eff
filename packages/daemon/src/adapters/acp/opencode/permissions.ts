// The rules of the worker's agent. OpenCode allows nearly everything by default, and the last rule that matches wins.
import { SERVER_NAME } from '@teamd/shared/names';
import type { SessionSpec } from '../../contract.ts';
import { LEAVE } from '../confined-shell.ts';
import { keptTools, type ToolNames } from '../tool-lists.ts';
import type { Action, Config } from './user.ts';

type Rule = [pattern: string, action: Action];

export const TOOL_NAMES: ToolNames = {
  Read: ['read'],
  LS: ['list'],
  Grep: ['grep'],
  Glob: ['glob'],
  TodoWrite: ['todowrite'],
  Edit: ['edit'],
  MultiEdit: ['edit'],
  Write: ['edit'],
  Bash: ['bash'],
  WebFetch: ['webfetch'],
  WebSearch: ['websearch'],
  Skill: ['skill'],
};
const ASKING = ['edit', 'bash', 'webfetch', 'websearch'];
const READING = ['read', 'grep', 'glob', 'list'];
/** They guard the use of other tools. */
const GUARDS = ['external_directory', 'doom_loop'];
/** These take one action and no patterns. */
const PLAIN = ['webfetch', 'websearch', 'todowrite', 'doom_loop'];
/** OpenCode's own, which denying all tools would lose. */
const READ_RULES: Rule[] = [
  ['*.env', 'ask'],
  ['*.env.*', 'ask'],
  ['*.env.example', 'allow'],
];

function rulesIn(configs: Config[], name: string): Rule[] {
  return configs.flatMap(({ tools, permission, agent }) => {
    const switchedOff: Rule[] = tools[name] === false ? [['*', 'deny']] : [];
    const entries = [permission, agent?.build.permission ?? {}].flatMap((rules) => Object.entries(rules));
    return [
      ...switchedOff,
      ...entries.flatMap(([key, rules]) => (key === name || key === '*' ? Object.entries(rules) : [])),
    ];
  });
}

/** A pattern that is repeated counts in its last place. */
function inOrder(rules: Rule[]): Record<string, Action> {
  return Object.fromEntries(
    rules.filter(([pattern], at) => rules.findLastIndex(([other]) => other === pattern) === at),
  );
}

const ACTIONS: Action[] = ['allow', 'ask', 'deny'];
const isForAll = ([pattern]: Rule) => pattern === '*';
const startOf = (pattern: string) => pattern.replace(/[*?].*/s, '').trimEnd();

/** Whether one call could match both. Only commands are told apart, since a path has several spellings. */
const mayOverlap = (name: string, a: string, b: string) =>
  name !== 'bash' || startOf(a).startsWith(startOf(b)) || startOf(b).startsWith(startOf(a));

/** A repository can narrow rights, but not widen them. An exception to its denial gets no more than `given` allows. */
function narrowed(name: string, given: Rule[], project: Rule[]): Rule[] {
  const denials = (rules: Rule[]) => rules.filter((rule) => rule[1] === 'deny' && !isForAll(rule));
  const from = project.findLastIndex(isForAll);
  if (project[from]?.[1] !== 'deny') return [...given, ...denials(project)];
  const inForce = given.slice(given.findLastIndex(isForAll));
  const limits = inForce.filter((rule) => rule[1] !== 'deny' || isForAll(rule));
  const exceptions = project.slice(from + 1).map(([pattern, action]): Rule => {
    const all = [action, ...limits.flatMap(([other, limit]) => (mayOverlap(name, pattern, other) ? limit : []))];
    return [pattern, ACTIONS.findLast((one) => all.includes(one)) ?? 'deny'];
  });
  return [['*', 'deny'], ...exceptions, ...denials(inForce)];
}

function tableOf(name: string, defaults: Rule[], user: Config[], project: Config[]): Rule[] {
  const given = [...defaults, ...(name === 'read' ? READ_RULES : []), ...rulesIn(user, name)];
  return narrowed(name, given, rulesIn(project, name));
}

const matches = (pattern: string, text: string) =>
  new RegExp(
    `^${pattern
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.')}$`,
    's',
  ).test(text);

/** Whether the rules would ask about this read by themselves. `spellings` are the ways to write what it is about. */
export function asksAbout(name: string, spellings: string[], user: Config[]): boolean {
  const rules = tableOf(name, [], user, []);
  return spellings.some((text) => rules.findLast(([pattern]) => matches(pattern, text))?.[1] === 'ask');
}

export function permissionsOf(spec: SessionSpec, user: Config[], project: Config[]) {
  const isConfined = spec.sandbox?.isShared === false;
  // Only teamd knows which files are the worker's own, and which the sandbox hides.
  const vetted = ['edit', ...(isConfined ? READING : [])];
  function rulesOf(name: string) {
    const defaults: Rule[] =
      name === 'bash' && isConfined
        ? [
            ['*', 'allow'],
            [LEAVE, 'ask'],
          ]
        : [['*', ASKING.includes(name) || GUARDS.includes(name) ? 'ask' : 'allow']];
    const rules = tableOf(name, defaults, user, project);
    const table = inOrder(
      rules.map(([pattern, action]) => [pattern, vetted.includes(name) && action === 'allow' ? 'ask' : action]),
    );
    return PLAIN.includes(name) ? table['*'] : table;
  }
  const kept = keptTools(spec, TOOL_NAMES);
  return {
    ...(kept && { '*': 'deny' }),
    ...Object.fromEntries((kept ? [...kept, ...GUARDS] : [...ASKING, ...vetted]).map((name) => [name, rulesOf(name)])),
    // A subagent's requests never reach the client, and its turn hangs. A question needs a person.
    task: 'deny',
    question: 'deny',
    ...Object.fromEntries(spec.teamTools.map((tool) => [`${SERVER_NAME}_${tool}`, 'allow'])),
  };
}

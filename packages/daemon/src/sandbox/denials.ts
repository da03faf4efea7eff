// Says what the sandbox denied to a command that failed, and how to allow it.
import { dirname } from 'node:path';
import type { Environment } from '@teamd/shared/names';
import { oneLine } from '@teamd/shared/text';
import type { Denials } from './plan.ts';
import { hiddenVariables, isHidden, type Policy } from './policy.ts';

const SHOWN = { ofEachKind: 3, chars: 200 };
/** On Linux the sandbox sees only writes and its proxy's refusals, so the rest is read from the command's own words. */
const PATH = /(?<![\w.:/])\/[^\s'"`:,;()]+/g;
const NOT_RESOLVED = /(?:EAI_AGAIN|ENOTFOUND|[Cc]ould not resolve host(?:name)?:?) ([\w.-]+\w)/g;
const NOT_LISTENING = /(?:127\.0\.0\.1|localhost|::1)\W{1,3}(?:\(\S+\), )?(?:port )?(\d{2,5})\b/g;
const REFUSED = /refused|(?:Couldn't|Failed to|Could not) connect/i;
const SOCKET = /^(?=.*(?:EPERM|not permitted|permission denied|Cannot connect)).*(?:\.sock|socket|dial unix|\.pipe)/im;

export interface Denial {
  what: string;
  /** A line under `sandbox:` in the config. Absent where only running outside helps. */
  line?: string;
}

const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);

function each(values: string[], deny: (shown: string, value: string) => Denial): Denial[] {
  return [...new Set(values)].slice(0, SHOWN.ofEachKind).map((value) => deny(oneLine(value, SHOWN.chars), value));
}

const listing = (key: string, value: string) => `${key}: [${JSON.stringify(oneLine(value, SHOWN.chars))}]`;

export function denialsOf(policy: Policy, seen: Denials, output: string, env: Environment): Denial[] {
  const isProtected = (path: string) => policy.protect.some((entry) => `${path}/`.startsWith(`${entry}/`));
  const reads = [...seen.reads, ...found(output, PATH)].filter((path) => isHidden(policy, path));
  const refusals = output.split('\n').filter((line) => REFUSED.test(line));
  const ports = found(refusals.join('\n'), NOT_LISTENING).filter((port) => !policy.ports.includes(Number(port)));
  const words = new Set(output.split(/\W+/));
  const hosts = [...seen.hosts, ...found(output, NOT_RESOLVED)].filter((host) => !policy.hosts.includes(host));
  return [
    ...each(seen.writes, (shown, path) => ({
      what: `writing ${shown}`,
      line: isProtected(path) ? undefined : listing('write', dirname(path)),
    })),
    ...each(reads, (shown, path) => ({ what: `reading ${shown}`, line: listing('read', path) })),
    ...each(hosts, (shown, host) => ({ what: `reaching ${shown}`, line: listing('network', host) })),
    ...each(ports, (port) => ({
      what: `port ${port}, if a server of the machine was meant`,
      line: `ports: [${port}]`,
    })),
    ...each(
      hiddenVariables(policy, env).filter((name) => words.has(name)),
      (name) => ({ what: `the variable ${name}`, line: listing('env', name) }),
    ),
    ...(SOCKET.test(output) ? [{ what: 'a Unix socket' }] : []),
  ];
}

/** `name` is the gate's or the hook's. */
export function describeDenials(name: string, denials: Denial[]): string {
  const lines = denials.map(
    ({ what, line }) => `- ${what}: ${line ? `\`sandbox: {${line}}\`` : `\`teamd trust --outside ${name}\``}`,
  );
  return `The sandbox denied the following. Only the user can allow it, with that command or with that line in .teamd/config.yaml and \`teamd trust\`:\n${lines.join('\n')}`;
}

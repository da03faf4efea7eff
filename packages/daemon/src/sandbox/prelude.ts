// Shell text that runs ahead of each command, in `@anthropic-ai/sandbox-runtime` and in Claude Code, which is built on it.
import { platform } from '@teamd/shared/platform/index';
import { quote } from 'shlex';
import type { Policy } from './policy.ts';

const PROXY_PORT = 3128;
/** Left to itself it also bypasses its proxy for private addresses, which then cannot be reached even if allowed. */
const OWN_LOOPBACK = 'localhost,127.0.0.1,::1';
const LISTEN_LOOKS = 500;

/** What the sandbox's proxy lets through. */
export const allowedHosts = ({ hosts, ports }: Policy) => [...hosts, ...ports.map((port) => `localhost:${port}`)];

const forward = (port: number) =>
  `(socat TCP-LISTEN:${port},bind=127.0.0.1,fork,reuseaddr PROXY:127.0.0.1:localhost:${port},proxyport=${PROXY_PORT},proxyauth=$CLOUDSDK_PROXY_USERNAME:$CLOUDSDK_PROXY_PASSWORD </dev/null >/dev/null 2>&1 &)`;

function untilListening(port: number): string {
  const entry = `:${port.toString(16).toUpperCase().padStart(4, '0')} 0*:0000 0A`;
  return `(n=0; until grep -qs '${entry}' /proc/net/tcp /proc/net/tcp6 || [ $((n+=1)) -gt ${LISTEN_LOOKS} ]; do sleep 0.01; done)`;
}

export function preludeOf({ variables, ports }: Policy): string {
  const all = { ...variables, NO_PROXY: OWN_LOOPBACK, no_proxy: OWN_LOOPBACK, NODE_USE_ENV_PROXY: '1' };
  const exported = Object.entries(all).map(([name, value]) => `export ${name}=${quote(value)}`);
  // With a network of its own, the machine's ports are reached through the proxy, which few clients would use.
  const bridged = platform.sandbox?.hasOwnNetwork
    ? [...ports.map(forward), ...[PROXY_PORT, ...ports].map(untilListening)]
    : [];
  return ['if [ -n "$SANDBOX_RUNTIME" ]; then', ...exported, ...bridged, 'fi', ''].join('\n');
}

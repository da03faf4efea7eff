// Which login a Codex worker pays with.
import * as z from 'zod';
import { StartFailure } from '../contract.ts';
import { maybe } from '../lenient.ts';
import type { Rpc } from './rpc.ts';

const login = z.object({
  account: maybe(z.object({ type: z.string(), planType: maybe(z.string()) })),
  requiresOpenaiAuth: z.boolean(),
});
const provider = z.object({ config: z.object({ model_provider: maybe(z.string()) }) });

export async function readLogin(rpc: Rpc): Promise<string> {
  const { account, requiresOpenaiAuth } = login.parse(await rpc.requestInTime('account/read', {}));
  if (!requiresOpenaiAuth) {
    const { config } = provider.parse(await rpc.requestInTime('config/read', {}));
    return `provider (${config.model_provider ?? account?.type ?? 'from config.toml'})`;
  }
  // Its first turn would find that out only after all its retries.
  if (!account) throw new StartFailure({ cause: 'login', detail: '' });
  if (account.type === 'chatgpt') return `subscription (${['ChatGPT', account.planType ?? []].flat().join(' ')})`;
  return account.type === 'apiKey' ? 'API key (codex login)' : `provider (${account.type})`;
}

import type { PushedClient } from '../client.ts';

export const geminiCli: PushedClient = {
  wake: 'none',
  takesMailWithPrompt: true,
  hidesCancellation: true,
  showsArguments: true,
};

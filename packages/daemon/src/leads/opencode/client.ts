import type { PushedClient } from '../client.ts';

export const openCode: PushedClient = { wake: 'mail', takesWakeMidTurn: true, showsArguments: true };

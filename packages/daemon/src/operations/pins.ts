import { storedId } from '../store/messages.ts';
import { pinnedIn, unpin } from '../teams/pinning.ts';
import type { Handler } from './call.ts';
import { memberIn, teamOf } from './scope.ts';
import { recordRedactor } from './secrets.ts';
import { messageFields } from './send.ts';

export const listPins: Handler<'pin_list'> = (input, call) => {
  const team = teamOf(call, input.team);
  const redact = recordRedactor(call, team);
  return {
    pins: pinnedIn(call.store, team.id).map((message) => {
      const { id, from, created_at } = messageFields(message);
      return { id, from, created_at, text: redact(message.text) };
    }),
  };
};

export const removePin: Handler<'pin_remove'> = (input, call) =>
  call.commit(() => {
    unpin(call.store, memberIn(call, teamOf(call, input.team)), storedId(input.id));
    return { ok: true };
  });

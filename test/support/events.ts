import type { LoggedEvent } from '@teamd/shared/events';

/** Whether the event is of that type, and its team, member and data fit `wanted`. A list fits any of its items. */
export function eventFits(event: LoggedEvent, type: string | undefined, wanted: object): boolean {
  const actual: Record<string, unknown> = { ...event.data, ...event };
  const hasAll = Object.entries(wanted).every(([key, value]) => [actual[key]].flat().includes(value));
  return (!type || event.type === type) && hasAll;
}

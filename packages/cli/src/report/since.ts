import { InvalidArgumentError } from 'commander';

const UNIT_MS = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const SPAN = /^(\d+(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?: ago)?$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;
const TIME_OF_DAY = /^(?:(today|yesterday) ?)?(?:([01]?\d|2[0-3]):([0-5]\d))?$/;

function timeOf(text: string, now: number): number {
  if (/^\d{9,10}$/.test(text)) return Number(text) * 1000;
  const [, amount, unit = ''] = SPAN.exec(text) ?? [];
  if (amount) return now - Number(amount) * UNIT_MS[unit[0] as keyof typeof UNIT_MS];
  const [, date, time = '00:00', zone = ''] = DATE.exec(text) ?? [];
  // `Date` takes 31 February for a day in March.
  if (date)
    return new Date(date).toJSON()?.startsWith(date) ? Date.parse(`${date}T${time}${zone.toUpperCase()}`) : Number.NaN;
  const [whole, day, hours = 0, minutes = 0] = TIME_OF_DAY.exec(text) ?? [];
  if (!whole) return Number.NaN;
  const moment = new Date(now);
  moment.setHours(Number(hours), Number(minutes), 0, 0);
  if (day === 'yesterday' || (!day && moment.getTime() > now)) moment.setDate(moment.getDate() - 1);
  return moment.getTime();
}

/** A time with no zone is local, and a time of day is the last one that has passed. */
export function parseSince(text: string, now = Date.now()): number {
  const time = timeOf(text.trim().toLowerCase(), now);
  if (time > now) throw new InvalidArgumentError('That is in the future. Give a time that has passed.');
  if (Number.isNaN(time))
    throw new InvalidArgumentError('Give a span such as 8h or 2d, or a time such as 22:00 or 2026-01-31T22:00.');
  return Math.max(0, Math.round(time));
}

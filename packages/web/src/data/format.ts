const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const clockToSeconds = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
const dayAndClock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const showCount = (count: number) => compact.format(count);
export const showTokens = (tokens: number) => `${showCount(tokens)} tokens`;
export const showUsd = (usd: number) => (usd > 0 && usd < 0.005 ? '<$0.01' : dollars.format(usd));

/** In dollars where the vendor reports them. */
export const showCost = ({ tokens, usd }: { tokens?: number; usd?: number }) =>
  usd === undefined ? showTokens(tokens ?? 0) : showUsd(usd);

export function showBoth({ tokens, usd }: { tokens?: number; usd?: number }): string {
  return [usd === undefined ? [] : showUsd(usd), tokens === undefined ? [] : showTokens(tokens)].flat().join(' · ');
}

export function showDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function showTime(at: string | number, isExact = false): string {
  const time = new Date(at);
  if (time.toDateString() !== new Date().toDateString()) return dayAndClock.format(time);
  return (isExact ? clockToSeconds : clock).format(time);
}

export const showTool = (name: string) => name.replace(/^mcp__teamd__/, '');

export const lastPart = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

export const numberOf = (messageId: string) => Number(messageId.slice(1));

export const withStop = (sentence: string) => `${sentence.replace(/\.$/, '')}.`;

/** Puts `w2` before `w10`. */
export const inNaturalOrder = new Intl.Collator('en', { numeric: true }).compare;

// Counts what a process uses as it goes, so that a budget can stop a long turn and a kill loses little.
import type { SessionEvent } from '../contract.ts';
import type { ChatMessage, ModelUsage, RequestUsage, Result } from './messages.ts';

interface Used {
  tokens: number;
  usd: number;
}

const NOTHING: Used = { tokens: 0, usd: 0 };
/** Sums of the same dollars differ in their last digits. */
const LEAST_USD = 1e-9;

/** Cache reads are left out: they repeat the whole conversation at every step, at a small part of the price. */
const tokensOf = (usage: RequestUsage | undefined) =>
  usage ? usage.input_tokens + usage.cache_creation_input_tokens + usage.output_tokens : 0;

function sumOf(byModel: ModelUsage): Used {
  const sum = { ...NOTHING };
  for (const model of Object.values(byModel)) {
    sum.tokens += model.inputTokens + model.cacheCreationInputTokens + model.outputTokens;
    sum.usd += model.costUSD;
  }
  return sum;
}

/**
 * Three accounts tell of the same use, and none tells too much: a model's message (at once, with little of its output
 * and no dollars), the totals that the CLI gives on request, and a turn's result. Only a new high is passed on.
 */
export class UsageMeter {
  private counted = NOTHING;
  private ofEndedTurns = NOTHING;
  /** By message, since each block of one answer repeats its usage. */
  private readonly ofTurn = new Map<string, number>();
  /** A resumed conversation may start with the totals of earlier processes. */
  private atStart: Used | undefined;

  constructor(private readonly emit: (event: SessionEvent) => void) {}

  spoke({ message: { id, usage } }: ChatMessage): void {
    if (!id || !usage) return;
    this.ofTurn.set(id, tokensOf(usage));
    const tokens = [...this.ofTurn.values()].reduce((sum, used) => sum + used, this.ofEndedTurns.tokens);
    this.reach({ tokens, usd: 0 });
  }

  /** The first must be from before any input. */
  totalled(byModel: ModelUsage): void {
    const { tokens, usd } = sumOf(byModel);
    this.atStart ??= { tokens, usd };
    this.reach({ tokens: tokens - this.atStart.tokens, usd: usd - this.atStart.usd });
  }

  turnEnded({ model_usage_since_last_result: byModel, usage }: Result): void {
    const { tokens, usd } = byModel ? sumOf(byModel) : { tokens: tokensOf(usage), usd: 0 };
    this.ofEndedTurns = { tokens: this.ofEndedTurns.tokens + tokens, usd: this.ofEndedTurns.usd + usd };
    this.ofTurn.clear();
    this.reach(this.ofEndedTurns);
  }

  private reach(total: Used): void {
    const tokens = Math.max(0, total.tokens - this.counted.tokens);
    const usd = total.usd - this.counted.usd >= LEAST_USD ? total.usd - this.counted.usd : 0;
    if (tokens === 0 && usd === 0) return;
    this.counted = { tokens: this.counted.tokens + tokens, usd: this.counted.usd + usd };
    this.emit({ type: 'usage', tokens, ...(usd > 0 && { usd }) });
  }
}

import type { SessionEvent } from '../contract.ts';
import type { ChatMessage, ModelUsage } from './messages.ts';

/** A model's message says how full the context is. Only the CLI's totals say how large it is, for each model. */
export class ContextGauge {
  private model = '';
  private used = 0;
  private size: number | undefined;

  constructor(private readonly emit: (event: SessionEvent) => void) {}

  spoke({ message: { model = '', usage }, parent_tool_use_id }: ChatMessage): void {
    // A subagent has a context of its own.
    if (!usage || parent_tool_use_id) return;
    const used =
      usage.input_tokens + usage.cache_creation_input_tokens + usage.cache_read_input_tokens + usage.output_tokens;
    // The CLI's own messages count nothing.
    if (used === 0 || (used === this.used && model === this.model)) return;
    this.model = model;
    this.used = used;
    this.emit({ type: 'context', used, size: this.size });
  }

  sizesIn(byModel: ModelUsage = {}): void {
    const entries = Object.entries(byModel);
    // The API may name a model with its date, and the CLI with a suffix such as [1m].
    const isOwn = (name: string) => name.includes(this.model) || this.model.startsWith(name);
    const size = (entries.length === 1 ? entries[0] : entries.find(([name]) => isOwn(name)))?.[1].contextWindow;
    if (!size || size === this.size || this.used === 0) return;
    this.size = size;
    this.emit({ type: 'context', used: this.used, size });
  }
}

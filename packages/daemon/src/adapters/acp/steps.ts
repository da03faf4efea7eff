import type { SessionEvent } from '../contract.ts';
import { replacedBy, unifiedDiff } from '../diffs.ts';
import {
  type Call,
  changesFiles,
  diffOf,
  isWhole,
  merged,
  nameOf,
  pathsOf,
  subjectOf,
  teamToolInTitle,
  textOf,
} from './calls.ts';
import type { Profile } from './profile.ts';

const TODO_TOOLS = /^(todowrite|todoread|update.?todos|write_todos|set \d+ todo|update topic)/i;

/** Turns the pieces in which an agent tells of one prompt into whole calls and results. */
export class Steps {
  private readonly calls = new Map<string, { call: Call; stage: 'named' | 'told' | 'ended' }>();
  private readonly askedDiffs = new Map<string, string>();
  private readonly awaited = new Map<string, () => void>();

  constructor(
    private readonly profile: Profile,
    private readonly emit: (event: SessionEvent) => void,
  ) {}

  get hasCalls(): boolean {
    return this.calls.size > 0;
  }

  call(id: string): Call | undefined {
    return this.calls.get(id)?.call;
  }

  /** Resolves once the agent has told the call's input. */
  async untilWhole(id: string): Promise<void> {
    if ((this.calls.get(id)?.stage ?? 'named') === 'named')
      await new Promise<void>((resolve) => this.awaited.set(id, resolve));
  }

  /** OpenCode tells what a file held only when it asks for permission to change it. */
  noteRequest(request: Call): void {
    const diff = diffOf(request);
    if (diff) this.askedDiffs.set(request.toolCallId, diff);
  }

  track(update: Call): void {
    const id = update.toolCallId;
    const entry = this.calls.get(id) ?? { call: update, stage: 'named' };
    this.calls.set(id, entry);
    const call = merged(entry.call, update);
    entry.call = call;

    if (entry.stage === 'named' && isWhole(call)) {
      entry.stage = 'told';
      this.awaited.get(id)?.();
      this.emit({ type: 'tool_call', id, name: nameOf(call), input: subjectOf(call), purpose: this.purposeOf(call) });
    }
    if (entry.stage === 'told' && (call.status === 'completed' || call.status === 'failed')) {
      this.calls.set(id, { call: { toolCallId: id }, stage: 'ended' });
      const text = textOf(call) || (call.rawOutput === undefined ? '' : JSON.stringify(call.rawOutput));
      if (call.status === 'completed' && changesFiles(call)) this.emit({ type: 'edited', paths: pathsOf(call) });
      this.emit({ type: 'tool_result', id, text, isError: call.status === 'failed', diff: this.changeOf(call) });
    }
  }

  private changeOf(call: Call): string | undefined {
    const asked = this.askedDiffs.get(call.toolCallId);
    this.askedDiffs.delete(call.toolCallId);
    const told = diffOf(call) || asked;
    const written = this.profile.writtenBy?.(call);
    if (told || !written) return told;
    return written.existed ? replacedBy(written.text) : unifiedDiff('', written.text);
  }

  private purposeOf(call: Call) {
    if ((this.profile.teamToolOf ?? teamToolInTitle)(call) === 'send_message') return 'message';
    return call.kind !== 'execute' && TODO_TOOLS.test(call.name ?? call.title ?? '') ? 'todo' : 'work';
  }
}

import { useStore } from '@nanostores/react';
import { codeOf, messageOf } from '@teamd/shared/errors';
import { type LucideIcon, X } from 'lucide-react';
import { atom } from 'nanostores';
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { connection } from '../data/connection.ts';
import { Words } from './markdown.tsx';

/** The last thing that the person must be told about what they did. */
export const remark = atom<string | undefined>(undefined);

/** Long enough to read why a control did nothing before it went. */
const LAST_WORDS_MS = 8_000;

/** Shows an error until the person does something else, or its cause or its control is gone. */
function showError(error: unknown, controlGone: AbortSignal): void {
  remark.set(messageOf(error));
  const shown = new AbortController();
  const { signal } = shown;
  const end = () => signal.aborted || remark.set(undefined);
  const endSoon = () => setTimeout(end, LAST_WORDS_MS);
  const stops = [
    remark.listen(() => shown.abort()),
    connection.listen((state) => state === 'open' && codeOf(error) === 'disconnected' && end()),
  ];
  for (const stop of stops) signal.addEventListener('abort', stop);
  addEventListener('hashchange', end, { signal });
  if (controlGone.aborted) endSoon();
  else controlGone.addEventListener('abort', endSoon, { signal });
}

interface ActionProps {
  run(): Promise<unknown>;
  icon?: LucideIcon;
  tone?: 'primary' | 'danger';
  title?: string;
  isDisabled?: boolean;
  children: ReactNode;
}

export function Action({ run, icon: Icon, tone, title, isDisabled = false, children }: ActionProps) {
  const [isBusy, setBusy] = useState(false);
  const life = useRef(new AbortController());
  useEffect(() => {
    life.current = new AbortController();
    return () => life.current.abort();
  }, []);
  const act = async ({ detail }: MouseEvent) => {
    // The second click of a double one would hit what has taken this button's place, such as Resume after Stop.
    if (isBusy || isDisabled || detail > 1) return;
    setBusy(true);
    remark.set(undefined);
    await run().catch((error: unknown) => showError(error, life.current.signal));
    setBusy(false);
  };
  return (
    <button
      type="button"
      className={`button ${tone ?? ''}`}
      title={title}
      aria-disabled={isBusy || isDisabled}
      onClick={act}
    >
      {Icon && <Icon size={14} />}
      {children}
    </button>
  );
}

export function Remark() {
  const text = useStore(remark);
  if (!text) return null;
  return (
    <div className="remark" role="alert">
      <p>
        <Words text={text} />
      </p>
      <button type="button" className="icon-button" aria-label="Dismiss" onClick={() => remark.set(undefined)}>
        <X size={16} />
      </button>
    </div>
  );
}

import { useStore } from '@nanostores/react';
import { messageOf } from '@teamd/shared/errors';
import { type LucideIcon, X } from 'lucide-react';
import { atom } from 'nanostores';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { Words } from './markdown.tsx';

/** The last thing that the person must be told about what they did. */
export const remark = atom<string | undefined>(undefined);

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
  const act = async ({ detail }: MouseEvent) => {
    // The second click of a double one would hit what has taken this button's place, such as Resume after Stop.
    if (isBusy || isDisabled || detail > 1) return;
    setBusy(true);
    remark.set(undefined);
    await run().catch((error: unknown) => remark.set(messageOf(error)));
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

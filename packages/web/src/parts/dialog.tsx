import { messageOf } from '@teamd/shared/errors';
import { type ReactNode, type SubmitEvent, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Problem } from './basics.tsx';

interface FormDialogProps {
  title: string;
  /** On the button that does it. */
  deed: string;
  /** Its button is red. */
  isGrave?: boolean;
  run(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Open while it is drawn. A refusal is shown in it, beside what was typed. */
export function FormDialog({ title, deed, isGrave = false, run, onClose, children }: FormDialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [state, setState] = useState<{ isBusy?: boolean; problem?: string }>({});
  useEffect(() => dialog.current?.showModal(), []);
  // Closing the element, and not only dropping it, gives the focus back.
  const close = () => dialog.current?.close();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (state.isBusy) return;
    setState({ isBusy: true });
    run().then(close, (error: unknown) => setState({ problem: messageOf(error) }));
  };
  // Outside the part that opens it, whose styles are not meant for it.
  return createPortal(
    <dialog ref={dialog} className="dialog" aria-labelledby={titleId} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        <div className="fields">{children}</div>
        <Problem text={state.problem} />
        <footer>
          <button type="button" className="button" onClick={close}>
            Go back
          </button>
          <button type="submit" className={`button ${isGrave ? 'danger' : 'primary'}`} aria-disabled={state.isBusy}>
            {deed}
          </button>
        </footer>
      </form>
    </dialog>,
    document.body,
  );
}

/** `children` gets what ties its control to the label and the hint. */
export function Field(props: {
  label: string;
  hint?: string;
  children(ties: { id: string; 'aria-describedby'?: string }): ReactNode;
}) {
  const { label, hint, children } = props;
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

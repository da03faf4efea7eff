import pLimit from 'p-limit';
import { useCallback, useEffect, useEffectEvent, useRef, useState } from 'react';
import { problemOf } from '../data/use-live.ts';

const PAUSE_MS = 1_000;

/**
 * What `read` gives, for what can change with no notice from the daemon. It is read at first, on `askAgain`, and each
 * second while it `isMoving` and the page is in sight. To read something else, give the component another `key`.
 */
export function useAsked<Value>(read: (known?: Value) => Promise<Value>, isMoving?: (value: Value) => boolean) {
  const [state, setState] = useState<{ value?: Value; problem?: string }>({});
  const ask = useRef(() => {});
  const start = useEffectEvent(() => {
    const oneAtATime = pLimit(1);
    let value: Value | undefined;
    const refresh = async () => {
      try {
        value = await read(value);
        setState({ value });
      } catch (error) {
        setState({ value, problem: problemOf(error) });
      }
    };
    ask.current = () => void (oneAtATime.pendingCount === 0 && oneAtATime(refresh));
    ask.current();
    const timer = setInterval(() => value && isMoving?.(value) && !document.hidden && ask.current(), PAUSE_MS);
    return () => clearInterval(timer);
  });
  useEffect(() => start(), []);
  return { ...state, askAgain: useCallback(() => ask.current(), []) };
}

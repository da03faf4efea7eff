// The part of OpenCode's plugin interface that teamd uses.

export interface Part {
  type: string;
  text?: string;
  /** Shown to the model, and not as something that the person typed. */
  synthetic?: boolean;
  /** Shown to the person, and not to the model. */
  ignored?: boolean;
}

/** A prompt that leaves these out would fall back to the default agent, and so leave plan mode. */
export interface Choices {
  agent?: string;
  model?: { providerID: string; modelID: string; variant?: string };
  variant?: string;
}

export interface UserMessage extends Choices {
  id: string;
}

export interface Event {
  type: string;
  properties: {
    sessionID?: string;
    error?: { name?: string; data?: { message?: string } };
    /** Of a prompt for permission: `id` as it opens, and `requestID` as it is answered. */
    id?: string;
    requestID?: string;
    tool?: { callID: string };
  };
}

export interface Host {
  directory: string;
  client: {
    postSessionIdPermissionsPermissionId(request: {
      path: { id: string; permissionID: string };
      body: { response: 'once' };
    }): Promise<unknown>;
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      promptAsync(request: { path: { id: string }; body: Choices & { parts: Part[] } }): Promise<unknown>;
    };
  };
}

export interface Hooks {
  event?(input: { event: Event }): Promise<void>;
  'chat.message'?(input: { sessionID: string }, output: { message: UserMessage; parts: Part[] }): Promise<void>;
  /** Before each model request. `message` is the newest prompt that it holds. */
  'chat.params'?(input: { sessionID: string; message: UserMessage }): Promise<void>;
  'tool.execute.before'?(
    input: { sessionID: string; tool: string; callID: string },
    output: { args?: { id?: unknown } },
  ): Promise<void>;
  'tool.execute.after'?(input: { sessionID: string; tool: string }): Promise<void>;
}

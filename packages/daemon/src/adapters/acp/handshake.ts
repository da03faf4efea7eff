import { type AgentCapabilities, type ClientContext, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import { TeamdError } from '@teamd/shared/errors';
import { SERVER_NAME } from '@teamd/shared/names';
import { shorten } from '@teamd/shared/text';
import * as z from 'zod';
import { type SessionSpec, StartFailure } from '../contract.ts';
import { type Choice, choiceIn } from './choices.ts';
import { failureOf } from './outcome.ts';
import type { Launch, Profile } from './profile.ts';

const newSession = z.object({ sessionId: z.string() });

const listed = ({ values }: Choice) => shorten(values.join(', '), 400);

/** Opens the worker's session, with its relay, mode, model and effort. */
export class Handshake {
  /** The latest request. */
  step = 'initialize';
  /** The model of the open session, where the agent offers a choice. */
  model: string | undefined;
  private capabilities: AgentCapabilities = {};

  constructor(
    private readonly agent: ClientContext,
    private readonly profile: Profile,
    private readonly launch: Launch,
    private readonly spec: SessionSpec,
  ) {}

  /** Resolves with the session's id. */
  async run(): Promise<string> {
    // With no capabilities of ours, the agent does its own file and shell work.
    const hello = await this.agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
    if (hello.protocolVersion !== PROTOCOL_VERSION) {
      const detail = `It speaks version ${hello.protocolVersion} of ACP, and teamd version ${PROTOCOL_VERSION}.`;
      throw new StartFailure({ cause: 'other', detail });
    }
    this.capabilities = hello.agentCapabilities ?? {};
    if (this.profile.authMethod) await this.ask('authenticate', { methodId: this.profile.authMethod });

    const known = this.launch.conversation?.() ?? this.spec.conversation;
    if (known) {
      await this.load(known);
      return known;
    }
    const answer = await this.ask('session/new', this.place());
    const { sessionId } = newSession.parse(answer);
    await this.configure(sessionId, answer);
    return sessionId;
  }

  /** Also starts the relay anew. */
  async load(sessionId: string): Promise<void> {
    const { sessionCapabilities, loadSession } = this.capabilities;
    // Resuming saves the replay of the whole history.
    const method = sessionCapabilities?.resume ? 'session/resume' : loadSession && 'session/load';
    if (!method) throw new StartFailure({ cause: 'conversation_gone', detail: 'The agent cannot load a session.' });
    const answer = await this.ask(method, { sessionId, ...this.place() }).catch((error: unknown) => {
      // Agents have no common error for an unknown session.
      const failure = failureOf(error, this.spec.clock.now());
      throw new StartFailure(failure.cause === 'other' ? { ...failure, cause: 'conversation_gone' } : failure);
    });
    await this.configure(sessionId, answer);
  }

  private place() {
    const { cwd, relay, relayEnv } = this.spec;
    const env = Object.entries(relayEnv).map(([name, value]) => ({ name, value }));
    return { cwd, mcpServers: [{ name: SERVER_NAME, ...relay, env }] };
  }

  /** A loaded session may still have the choices of its last process. */
  private async configure(sessionId: string, opened: unknown): Promise<void> {
    const { mode, chooseModel } = this.launch;
    if (mode) await this.ask('session/set_mode', { sessionId, modeId: mode });
    const models = choiceIn(opened, 'model');
    const model = chooseModel?.(models);
    this.model = model ?? models?.current;
    // The levels of effort depend on the model.
    const offer = model && model !== models?.current ? await this.setModel(sessionId, models, model) : opened;

    const { effort } = this.spec;
    const efforts = choiceIn(offer, 'thought_level');
    if (!effort || !efforts) return;
    if (!efforts.values.includes(effort)) {
      const message = `${this.profile.name} has no effort "${effort}" for this model. Use one of: ${listed(efforts)}.`;
      throw new TeamdError('invalid', message);
    }
    await this.ask('session/set_config_option', { sessionId, configId: efforts.id, value: effort });
  }

  private setModel(sessionId: string, models: Choice | undefined, model: string): Promise<unknown> {
    if (!models) {
      const fix = `Leave out \`model\`, and name it in \`adapters.${this.profile.name}.args\` in your config.`;
      throw new TeamdError('invalid', `${this.profile.name} offers no choice of model. ${fix}`);
    }
    if (!models.values.includes(model)) {
      throw new StartFailure({ cause: 'model', detail: `"${model}" is not among ${listed(models)}` });
    }
    return models.id
      ? this.ask('session/set_config_option', { sessionId, configId: models.id, value: model })
      : this.ask('session/set_model', { sessionId, modelId: model });
  }

  private ask(method: string, params: object): Promise<unknown> {
    this.step = method;
    return this.agent.request(method, params);
  }
}

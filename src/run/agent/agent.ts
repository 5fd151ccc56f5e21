import { type AgentReply, replyReader } from './agent-reply.ts';
import { connect } from './connection.ts';
import { type AgentRequest, bodyWriter } from './request-body.ts';
import { CallError } from './transport.ts';

export type { AgentReply, AgentRequest };

export interface AgentOptions {
  /** A command or a URL. */
  agent: string;
  agentHeader?: string[];
  agentBody?: string;
  agentPath?: string;
  timeoutMs: number;
  /** Aborting it stops every call, and kills what they started. */
  signal: AbortSignal;
}

/** Rejects with a plain message for the row's card or, once the run is aborted, with the signal's reason. */
export type Agent = (request: AgentRequest) => Promise<AgentReply>;

/** Throws a `UserError` at once where the options are wrong. */
export function connectAgent(options: AgentOptions): Agent {
  const { agent, agentHeader = [], timeoutMs, signal } = options;
  const call = connect({ role: 'agent', target: agent, headers: agentHeader, timeoutMs, signal });
  const write = bodyWriter(options.agentBody);
  const read = replyReader(options.agentPath);

  return (request) =>
    call(write(request), (text, secrets) => {
      const reply = read(text);
      if (secrets.areIn(`${reply.sql}\n${reply.answer}`)) {
        throw new CallError('repeated a credential in its answer, so the answer was not recorded');
      }
      return reply;
    });
}

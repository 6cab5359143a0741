// Calls the worker, one call at a time, and replaces it if it hangs or dies.

import type { Calls, Reply, Request } from "./protocol.js";

const PATIENCE_SECONDS = 30;

export class Prover {
  #worker = new Worker("worker.js");
  #queue: Promise<unknown> = Promise.resolve();
  /** The calls that bring a new worker to where the old one was. */
  readonly #state = new Map<keyof Calls, Request>();

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    const result = this.#queue.then(() => this.#run({ name, args }));
    this.#queue = result.catch(() => undefined);
    return result as Promise<ReturnType<Calls[Name]>>;
  }

  async #run(request: Request): Promise<unknown> {
    const reply = await this.#send(request);
    if ("error" in reply) {
      if (reply.isFatal) await this.#restart();
      throw new Error(reply.error);
    }
    const hasPassed = request.name === "prove" && (reply.value as { passed: boolean }).passed;
    if (hasPassed || request.name === "split") this.#state.set(request.name, request);
    return reply.value;
  }

  #send(request: Request): Promise<Reply> {
    return new Promise((resolve) => {
      const settle = (reply: Reply): void => {
        clearTimeout(timer);
        resolve(reply);
      };
      const fail = (error: string): void => settle({ error, isFatal: true });
      const timer = setTimeout(fail, PATIENCE_SECONDS * 1000, `it was stopped after ${PATIENCE_SECONDS} seconds`);
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => settle(data);
      this.#worker.onerror = () => fail("the prover could not be loaded");
      this.#worker.postMessage(request);
    });
  }

  async #restart(): Promise<void> {
    this.#worker.terminate();
    this.#worker = new Worker("worker.js");
    for (const request of this.#state.values()) await this.#send(request);
  }
}

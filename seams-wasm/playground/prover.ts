// Calls the worker, one call at a time, and replaces it if it hangs or dies.

import type { Calls, Reply, Request } from "./protocol.js";

const PATIENCE_SECONDS = 30;

/** The worker or its module did not come, which is no fault of the spec or the text. */
export class LoadError extends Error {
  constructor() {
    super("the page could not load its splitter; check the connection, and reload");
  }
}

export class Prover {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** The calls that bring a new worker to where the old one was. */
  readonly #state = new Map<keyof Calls, Request>();

  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ReturnType<Calls[Name]>> {
    const result = this.#queue.then(() => this.#run({ name, args }));
    this.#queue = result.catch(() => undefined);
    return result as Promise<ReturnType<Calls[Name]>>;
  }

  async #run(request: Request): Promise<unknown> {
    const reply = await send((this.#worker ??= await this.#start()), request, PATIENCE_SECONDS);
    if ("error" in reply) {
      if (reply.isFatal) this.#stop();
      throw new Error(reply.error);
    }
    const hasPassed = request.name === "prove" && (reply.value as { passed: boolean }).passed;
    if (hasPassed || request.name === "split") this.#state.set(request.name, request);
    return reply.value;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** A slow download is not timed, as a proof is. */
  async #start(): Promise<Worker> {
    const worker = new Worker("worker.js");
    if ("error" in (await send(worker, { name: "builtIns", args: [] }))) {
      worker.terminate();
      throw new LoadError();
    }
    for (const request of this.#state.values()) await send(worker, request);
    return worker;
  }
}

function send(worker: Worker, request: Request, seconds?: number): Promise<Reply> {
  return new Promise((resolve) => {
    const settle = (reply: Reply): void => {
      clearTimeout(timer);
      resolve(reply);
    };
    const fail = (error: string): void => settle({ error, isFatal: true });
    const timer = seconds && setTimeout(fail, seconds * 1000, `it was stopped after ${seconds} seconds`);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => settle(data);
    worker.onerror = () => fail("the worker failed");
    worker.postMessage(request);
  });
}

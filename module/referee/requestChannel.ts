import * as v from "valibot";
import { asRefusal, attempt } from "../foundry/errors";
import { t } from "../foundry/i18n";
import { notify } from "../foundry/notifications";
import { Refusal } from "../rules/refusal";
import { REFEREE_CHANGED } from "./refereeLock";
import { ReplySchema, type Reply, type Request } from "./request";
import type { RefereeServices } from "./services";

const RESEND_MS = 1500;
/** After this many unanswered tries, the referee's tab is taken to be closed, and another GM tab steps in. */
const TRIES_TO_TAKE_OVER = 2;
const TRIES_TO_GIVE_UP = 8;
const REMEMBERED_REPLIES = 1000;

const MessageSchema = v.variant("type", [
  v.object({
    type: v.literal("request"),
    request: v.looseObject({ id: v.string() }),
    /** How often it has been sent without an answer. */
    unanswered: v.number(),
    /** The tab that the sender takes for the referee. */
    referee: v.optional(v.string()),
  }),
  v.object({ type: v.literal("working"), id: v.string() }),
  v.object({ type: v.literal("reply"), id: v.string(), reply: ReplySchema, referee: v.string() }),
]);
type Message = v.InferOutput<typeof MessageSchema>;

interface Outgoing {
  unanswered: number;
  send(): void;
  finish(reply: Reply): void;
}

/** Carries requests from any tab to the referee's, and replies back. A request that is sent twice is handled once. */
export class RequestChannel {
  /** This tab's requests that have no reply yet, by id. */
  readonly #outgoing = new Map<string, Outgoing>();
  /** The ids of the requests that this tab has stopped waiting for, and that may still be carried out. */
  readonly #overdue = new Set<string>();
  /** The replies that this tab has given as the referee, by sender and request id. */
  readonly #replies = new Map<string, Promise<Reply>>();

  constructor(
    private readonly services: Omit<RefereeServices, "store">,
    /** Carries out a request that has not been checked yet, and resolves to the id of its match. */
    private readonly handle: (request: unknown, sender: User) => Promise<string>,
  ) {}

  listen(): void {
    const { socket, lock } = this.services;
    socket.on((message, sender) => {
      if (v.is(MessageSchema, message)) this.#receive(message, sender);
    });
    lock.onChange(() => this.#outgoing.forEach((outgoing) => outgoing.send()));
  }

  /** Sends a request again and again until it is answered. Resolves to the id of its match, or rejects with a Refusal. */
  submit(request: Request): Promise<string> {
    if (!game.users.activeGM) return Promise.reject(new Refusal("noGM"));
    const { lock, clock } = this.services;
    return new Promise((resolve, reject) => {
      const outgoing: Outgoing = {
        unanswered: 0,
        send: () =>
          this.#broadcast({ type: "request", request, unanswered: outgoing.unanswered, referee: lock.holder }),
        finish: (reply) => {
          cancelResend();
          this.#outgoing.delete(request.id);
          if ("match" in reply) resolve(reply.match);
          else reject(new Refusal(reply.reason, reply.data));
        },
      };
      const resend = (): void => {
        cancelResend = clock.after(RESEND_MS, resend);
        if (++outgoing.unanswered < TRIES_TO_GIVE_UP) outgoing.send();
        else {
          // The referee may only be stalled, with the request still in its queue.
          this.#overdue.add(request.id);
          outgoing.finish({ reason: "noAnswer", data: {} });
        }
      };
      let cancelResend = clock.after(RESEND_MS, resend);
      this.#outgoing.set(request.id, outgoing);
      outgoing.send();
    });
  }

  /** The socket does not bring a message back to the tab that sent it, which may be the referee's. */
  #broadcast(message: Message): void {
    this.services.socket.emit(message);
    this.#receive(message, this.services.lock.user);
  }

  #receive(message: Message, sender: User): void {
    if (message.type === "request") return void attempt(() => this.#serve(message, sender));
    if (!sender.isGM) return;
    // The last referee's refusal is not the last word, since the request has already been sent to the new one.
    const isOutdated = message.type === "reply" && message.referee !== this.services.lock.holder;
    if (isOutdated && "reason" in message.reply && this.#outgoing.has(message.id)) return;
    if (message.type === "reply" && this.#overdue.delete(message.id)) {
      notify("info", t("match" in message.reply ? "SWV.match.lateSuccess" : "SWV.match.lateRefusal"));
    }
    const outgoing = this.#outgoing.get(message.id);
    if (!outgoing) return;
    if (message.type === "working") outgoing.unanswered = 0;
    else outgoing.finish(message.reply);
  }

  async #serve({ request, unanswered, referee }: Message & { type: "request" }, sender: User): Promise<void> {
    const { lock } = this.services;
    const mayTakeOver = lock.user.isActiveGM || lock.holderUser === lock.user;
    if (!lock.isHeld && mayTakeOver && unanswered >= TRIES_TO_TAKE_OVER) await lock.take();
    // A request that names the previous referee may have been refused there. If it was not, it will be sent again.
    if (!lock.isHeld || (referee ?? lock.tab) !== lock.tab) return;

    const { id } = request;
    const key = `${sender.id} ${id}`;
    if (unanswered > 0) this.#broadcast({ type: "working", id });
    const pending = this.#replies.get(key) ?? this.#replyTo(request, sender);
    this.#replies.set(key, pending);
    if (this.#replies.size > REMEMBERED_REPLIES) this.#replies.delete(this.#replies.keys().next().value ?? "");

    const reply = await pending;
    // The new referee answers when the request is sent again.
    if ("reason" in reply && reply.reason === REFEREE_CHANGED) this.#replies.delete(key);
    else this.#broadcast({ type: "reply", id, reply, referee: lock.tab });
  }

  async #replyTo(request: unknown, sender: User): Promise<Reply> {
    try {
      return { match: await this.handle(request, sender) };
    } catch (error) {
      if (!this.services.lock.isHeld) return { reason: REFEREE_CHANGED, data: {} };
      const { reason, data } = asRefusal(error);
      return { reason, data };
    }
  }
}

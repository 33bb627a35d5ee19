import * as v from "valibot";
import { MODULE_ID } from "../foundry/id";
import { asRefusal, attempt } from "../foundry/words";
import { Refusal } from "../rules/refusal";
import { execute } from "./execute";
import { readPayload } from "./game";
import { enqueue } from "./queue";
import { ReplySchema, RequestSchema, type Reply, type Request } from "./request";
import { isReferee, LOST_SEAT, refereeUser, seatHolder, seatListeners, takeSeat, thisTab } from "./seat";

export const CHANNEL = `module.${MODULE_ID}`;
const RESEND_MS = 1500;
/** After this many silences the referee's tab is taken to be closed, and another GM tab steps in. */
const SILENCES_TO_TAKE_OVER = 2;
const SILENCES_TO_GIVE_UP = 8;
const REMEMBERED_REPLIES = 1000;

const Message = v.variant("type", [
  v.object({
    type: v.literal("request"),
    request: v.looseObject({ id: v.string() }),
    silences: v.number(),
    seat: v.optional(v.string()),
  }),
  v.object({ type: v.literal("working"), id: v.string() }),
  v.object({ type: v.literal("reply"), id: v.string(), reply: ReplySchema }),
]);
type Message = v.InferOutput<typeof Message>;

const awaited = new Map<string, { silences: number; send(): void; finish(reply: Reply): void }>();
const replies = new Map<string, Promise<Reply>>();

export function listen(): void {
  // The server adds the sender's id, so it cannot be forged as one inside the message could.
  game.socket.on(CHANNEL, (message: unknown, senderId: unknown) => {
    const sender = game.users.get(String(senderId));
    if (sender && v.is(Message, message)) receive(message, sender);
  });
  seatListeners.add(() => awaited.forEach((waiting) => waiting.send()));
}

/** A socket message does not come back to its sender. */
function broadcast(message: Message): void {
  game.socket.emit(CHANNEL, message);
  receive(message, game.user);
}

function receive(message: Message, sender: User): void {
  if (message.type === "request") return void attempt(() => serve(message, sender));
  const waiting = sender.isGM ? awaited.get(message.id) : undefined;
  if (!waiting) return;
  if (message.type === "working") waiting.silences = 0;
  else waiting.finish(message.reply);
}

async function serve(
  { request, silences, seat = thisTab() }: Message & { type: "request" },
  sender: User,
): Promise<void> {
  const standsBy = game.user.isActiveGM || refereeUser()?.isSelf;
  if (!isReferee() && standsBy && silences >= SILENCES_TO_TAKE_OVER) await takeSeat();
  // One that was meant for the last referee may have been refused by him. If not, it is sent again.
  if (!isReferee() || seat !== thisTab()) return;

  const { id } = request;
  const key = `${sender.id} ${id}`;
  if (silences > 0) broadcast({ type: "working", id });
  const pending = replies.get(key) ?? enqueue(() => replyTo(request, sender));
  replies.set(key, pending);
  if (replies.size > REMEMBERED_REPLIES) replies.delete(replies.keys().next().value ?? "");

  const reply = await pending;
  // The new referee answers when the request is sent again.
  if ("reason" in reply && reply.reason === LOST_SEAT) replies.delete(key);
  else broadcast({ type: "reply", id, reply });
}

async function replyTo(request: unknown, sender: User): Promise<Reply> {
  try {
    return { match: await execute(readPayload(RequestSchema, request), sender) };
  } catch (error) {
    if (!isReferee()) return { reason: LOST_SEAT, data: {} };
    const { reason, data } = asRefusal(error);
    return { reason, data };
  }
}

/** Sends a request to the referee, again and again until it is answered. Resolves to the id of its match. */
export function submit(request: Request): Promise<string> {
  if (!game.users.activeGM) return Promise.reject(new Refusal("noGM"));
  return new Promise((resolve, reject) => {
    const waiting = {
      silences: 0,
      send: (): void => broadcast({ type: "request", request, silences: waiting.silences, seat: seatHolder() }),
      finish(reply: Reply): void {
        clearInterval(timer);
        awaited.delete(request.id);
        if ("match" in reply) resolve(reply.match);
        else reject(new Refusal(reply.reason, reply.data));
      },
    };
    const timer = setInterval(() => {
      if (++waiting.silences < SILENCES_TO_GIVE_UP) waiting.send();
      else waiting.finish({ reason: "noAnswer", data: {} });
    }, RESEND_MS);
    awaited.set(request.id, waiting);
    waiting.send();
  });
}

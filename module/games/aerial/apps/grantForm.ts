import { t } from "../../../foundry/i18n";
import { actorOf } from "../../../foundry/tokens";
import { scaleOf } from "../../../foundry/units";
import { cachedCreature } from "../../../hosts/creatureCache";
import { readPayload } from "../../../referee/command";
import { GRANT_LIMITS, GrantSchema } from "../../../rules/aerial/flight/grant";
import { TURN_CLASSES } from "../../../rules/creature";
import { Refusal } from "../../../rules/refusal";
import { ask } from "../../../ui/dialogs";
import type { Button, Inputs } from "../../../ui/draw";
import { wholeNumber } from "../../../ui/fields";
import { sendSky } from "../send";
import { altitudeStep, sceneOf } from "../world/coordinates";
import { readLength, typedLength } from "./figures";

/** The speed that the form suggests, in coins of 10 feet, so that it is a round figure in metres too. */
const USUAL_COINS = 6;

const text = (name: string, values?: Record<string, string>): string => t(`SWV.aerial.grant.${name}`, values);

function readRounds(typed = ""): number | null {
  if (typed.trim() === "") return null;
  const rounds = wholeNumber(typed, text("rounds"));
  if (rounds >= 1 && rounds <= GRANT_LIMITS.rounds) return rounds;
  throw new Refusal("badFigure", { label: text("rounds"), typed, least: 1, most: GRANT_LIMITS.rounds });
}

function askGrant(token: TokenDocument): Promise<boolean> {
  const scene = sceneOf(token);
  const { granted } = cachedCreature(actorOf(token));
  const run = (inputs: Inputs): Promise<string> => {
    const speed = readLength(scene, text("speed"), inputs.speed, [1, GRANT_LIMITS.speed]);
    const grant = readPayload(GrantSchema, { speed, rounds: readRounds(inputs.rounds), turnClass: inputs.turnClass });
    return sendSky(scene, "grantFlight", { who: token.uuid, ...grant });
  };
  return ask(text("title"), {
    text: text("hint", { name: token.name }),
    fields: [
      {
        name: "speed",
        label: `${text("speed")} (${scaleOf(scene).label})`,
        value: typedLength(scene, granted?.speed ?? USUAL_COINS * altitudeStep(scene, 10)),
      },
      { name: "rounds", label: text("rounds"), value: granted?.rounds ?? "", placeholder: text("noLimit") },
      {
        name: "turnClass",
        label: text("turnClass"),
        value: granted?.turnClass ?? GrantSchema.entries.turnClass.default,
        options: TURN_CLASSES.map((value) => ({ value, label: t(`SWV.choice.${value}`) })),
      },
    ],
    actions: [{ label: text("title"), icon: "wand-sparkles", primary: true, run }],
  });
}

/** A30. The GM's buttons on the HUD of a creature that has no flying speed of its own, or has been granted one. */
export function grantButtons(token: TokenDocument): Button[] {
  if (!game.user.isGM) return [];
  const { flySpeed, granted } = cachedCreature(actorOf(token));
  const form = { label: text(granted ? "change" : "open"), icon: "wand-sparkles", run: () => askGrant(token) };
  if (!granted) return flySpeed ? [] : [form];
  const end = (): Promise<string> => sendSky(sceneOf(token), "endFlight", { who: token.uuid });
  return [form, { label: text("end"), icon: "ban", run: end }];
}
